#pragma once

#include <string>
#include <string_view>

#include "course/course.hpp"

namespace gpulab::cli {

// The hidden command through which the build asks for it.
inline constexpr std::string_view manual_command = "--manual";

// The man page, from the commands and the course.
std::string manual_page(const Course& course);

}  // namespace gpulab::cli
