// A teacher's course, laid over the built-in one. docs/own-labs.md describes the format.
#pragma once

#include <filesystem>

#include "course/course.hpp"

namespace gpulab {

inline constexpr const char* catalogue_file = "course.json";

// `path` is a catalogue, a lab's folder, a folder with a course.json or with labs' folders, or an
// archive of such a folder. Throws a UsageError that names the file and the key.
Course read_teachers_course(const std::filesystem::path& path, const Files& built_in);

}  // namespace gpulab
