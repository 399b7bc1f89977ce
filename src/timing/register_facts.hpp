// What a compiler can tell of each register without running the code.
#pragma once

#include "timing/machine_op.hpp"

namespace gpulab::timing {

struct RegisterFacts {
  std::vector<Pc> writers, readers;
  bool is_uniform = true;  // All lanes of a warp hold the same value.
  bool is_loaded = false;  // It depends on what global memory holds.
  int zero_bits = 64;      // So many of its lowest bits are zero.
};

// By first plane.
std::vector<RegisterFacts> register_facts(const emulator::Code& code);

std::vector<u32> registers_read_by(const emulator::Op& op);

}  // namespace gpulab::timing
