#pragma once

#include <filesystem>

#include "json/json.hpp"

namespace gpulab {

// Throws a UsageError that names the file, and says where it stops being JSON.
Json read_json_file(const std::filesystem::path& path);
Json parse_json(const std::string& text, const std::string& file);

// The library's message, without its code.
std::string message_of(const Json::exception& error);

}  // namespace gpulab
