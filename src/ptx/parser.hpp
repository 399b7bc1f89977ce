#pragma once

#include <string_view>

#include "ptx/syntax.hpp"

namespace gpulab::ptx {

// Throws a SyntaxError that names the line, however damaged the text is.
Module parse(std::string_view text);

}  // namespace gpulab::ptx
