// What a signal in the program's own code means.
#pragma once

#include "runtime/runtime.hpp"

namespace gpulab::runtime {

// Reports it, and says whether the program may go on.
bool survives_fault(Runtime& runtime, const standin::Fault& fault, const Site& site);

}  // namespace gpulab::runtime
