// The pieces of a lab's folder that are written as C++ or CUDA. They throw a UsageError.
#pragma once

#include "course/recipe.hpp"

namespace gpulab {

// From any usual spelling, such as "const std::uint32_t".
std::optional<ElementType> element_type_of(std::string_view type);

// "float[rows * cols]".
void read_array(std::string_view text, BufferRecipe& buffer);

// "scale<<<grid, block>>>(in, out, n)".
LaunchRecipe read_launch(std::string_view text);

// The names of the parameters of reference(), each a buffer of `recipe` or one of `numbers`.
std::vector<std::string> reference_arguments(std::string_view source, const Recipe& recipe,
                                             const std::vector<std::string>& numbers);

}  // namespace gpulab
