// Which instructions feed which, as far as can be told without running them.
#pragma once

#include "emulator/code.hpp"

namespace gpulab::emulator {

// Fills in what follows from the flow of data, for the routine whose ops are the last of `code`.
void trace_data_flow(Code& code, Routine& routine);

// Sets `base` of each op whose address comes from exactly one of the code's bases.
void trace_bases(Code& code);

}  // namespace gpulab::emulator
