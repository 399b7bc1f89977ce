// Loops that plainly run past a local array. An optimiser unrolls them and drops the access, and
// without it the access may land in a neighbour that PTX does not tell from the array.
#pragma once

#include <map>
#include <string>
#include "compiler/source_outline.hpp"

namespace gpulab {

// What is wrong, by line. A loop that leaves any doubt is left out.
std::map<int, std::string> loop_overruns_in(const SourceOutline& outline, SourceTokens function);

}  // namespace gpulab
