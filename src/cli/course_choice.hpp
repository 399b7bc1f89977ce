// The one place where a course is loaded.
#pragma once

#include <memory>

#include "course/course.hpp"

namespace gpulab::cli {

// The course of the catalogue that `words` name with --labs; else `current`; else the built-in
// one. It is needed before the words can be parsed, since its parameters are flags.
std::shared_ptr<const Course> choose_course(const std::vector<std::string>& words,
                                            std::shared_ptr<const Course> current = nullptr);

}  // namespace gpulab::cli
