// A teacher's catalogue, laid over the built-in one. docs/exercises.md describes the format.
#pragma once

#include <filesystem>

#include "runner/catalogue.hpp"

namespace gpulab {

// Throws a UsageError that names the file and the key.
Catalogue read_course(const std::filesystem::path& file);

}  // namespace gpulab
