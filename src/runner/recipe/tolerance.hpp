// A tolerance for a reference that gpulab knows only by calling it. docs/own-labs.md has the
// method.
#pragma once

#include "runner/recipe/answer.hpp"

namespace gpulab {

// For each element of each array that states none. `reference` is called on inputs near `before`.
std::vector<std::vector<float>> derive_tolerances(
    const HostArrays& before, const HostArrays& right,
    const std::function<HostArrays(HostArrays)>& reference);

// Where the reference rounds nothing. It leaves room for a last step such as rsqrtf, and none for a
// lost term.
double tolerance_on_whole_numbers(double value);

}  // namespace gpulab
