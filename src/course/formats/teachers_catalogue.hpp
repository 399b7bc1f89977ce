// A teacher's catalogue, laid over another course. docs/exercises.md describes the format.
#pragma once

#include <filesystem>

#include "course/course.hpp"

namespace gpulab {

// Throws a UsageError that names the file and the key.
Course read_teachers_catalogue(const std::filesystem::path& file, const Course& base);

}  // namespace gpulab
