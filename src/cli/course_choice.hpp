// The one place where a course is loaded.
#pragma once

#include <memory>

#include "course/course.hpp"

namespace gpulab::cli {

// The course that `words` name with --labs; else `current`; else the built-in one. It is needed
// before the words can be parsed, since its parameters are flags.
std::shared_ptr<const Course> choose_course(const std::vector<std::string>& words,
                                            std::shared_ptr<const Course> current = nullptr);

// For this command alone: the course that `start` wrote into the file that `check` or `profile` is
// given. Null if there is none, or if a teacher's was chosen already.
std::shared_ptr<const Course> course_of_file(const std::vector<std::string>& words,
                                             const Course& chosen);

// Whether a command's operand is a course, and not a source file.
bool is_course_path(const std::string& path);

}  // namespace gpulab::cli
