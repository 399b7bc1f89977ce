#pragma once

#include "compiler/program.hpp"

namespace gpulab {

// Tells the program's module what only its source, its compiler's warnings and ptxas know.
void add_background(Program& program);

}  // namespace gpulab
