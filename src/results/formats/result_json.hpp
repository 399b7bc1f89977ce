// One result as JSON. It is flat there, with every key present, since scripts depend on that.
#pragma once

#include "json/json.hpp"
#include "results/result.hpp"

namespace gpulab {

// Neither takes in the sources, which a document holds only once.
Json result_to_json(const Result& result);
Result result_from_json(const Json& json);

// With its sources, which a document keeps apart.
Json result_as_message(const Result& result);
Result result_from_message(const Json& json);

}  // namespace gpulab
