// A lab's reference.cpp, as a function that can be called.
#pragma once

#include "course/recipe.hpp"
#include "runner/recipe/reference_call.hpp"

namespace gpulab {

// A teacher's is compiled by g++ on first use. Throws a LabError if it does not compile.
ReferenceFunction reference_of(const Recipe& recipe);

// Those that were compiled with gpulab, by their folders. The build makes this list.
const std::map<std::string, ReferenceFunction>& built_in_references();

}  // namespace gpulab
