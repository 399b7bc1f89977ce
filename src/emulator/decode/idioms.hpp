// What a load is for, as far as the code after it tells. The race check is kinder to some purposes.
#pragma once

#include "emulator/decode/reader.hpp"

namespace gpulab::emulator {

// It is repeated by a loop that writes nothing, as in `while (!flag);`.
bool is_in_wait_loop(const Reader& load);

// The next write is an atomicCAS, atomicMin or atomicMax, which is right even after a stale read.
bool is_guess_for_atomic(const Reader& load);

}  // namespace gpulab::emulator
