// What a load or an atomic is for, as far as the code round it tells. The race check is kinder to
// some purposes.
#pragma once

#include "emulator/decode/readers.hpp"

namespace gpulab::emulator {

// Sets `purpose` of the ops from `begin` on, which are one function.
void find_purposes(Code& code, Pc begin, const Readers& readers);

}  // namespace gpulab::emulator
