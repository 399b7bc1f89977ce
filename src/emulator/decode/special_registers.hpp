#pragma once

#include "emulator/code.hpp"

namespace gpulab::emulator {

// Null unless `name` is one of those that hold still while a thread runs.
const SpecialRegister* find_special_register(const std::string& name);

}  // namespace gpulab::emulator
