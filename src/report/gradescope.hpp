#pragma once

#include "results/result.hpp"

namespace gpulab::report {

// Gradescope's results.json for one marked submission, out of 100.
std::string gradescope_json(const Result& result);

}  // namespace gpulab::report
