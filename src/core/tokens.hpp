// C++ or CUDA source, as its words and signs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

using Tokens = std::vector<std::string_view>;

// Names, numbers, quoted text and single signs, which point into `source`. Comments and white space
// are left out.
Tokens tokens_of(std::string_view source);

bool is_identifier(std::string_view token);

// The parts of "a, f(b, c)) rest" between its commas, up to the first bracket that it did not open.
std::vector<std::string> split_arguments(std::string_view text);

}  // namespace gpulab
