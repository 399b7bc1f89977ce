// A JSON file in the user's state folder, with a schema number.
#pragma once

#include "json/json.hpp"

namespace gpulab::progress {

// Both throw a UsageError if the file is damaged or too new, and leave it as it is.

// `use` gets an empty object if there is no file yet.
void read_state(const std::string& name, const std::function<void(const Json&)>& use);

// Two processes that do this at once keep each other's changes.
void change_state(const std::string& name, const std::function<void(Json&)>& change);

}  // namespace gpulab::progress
