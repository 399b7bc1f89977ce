// Copies and fills, between any kinds of memory.
#pragma once

#include "runtime/runtime.hpp"

namespace gpulab::runtime {

// Rows of bytes, one after the other in each slice.
struct Box {
  Index width = 0, height = 1, depth = 1;
};

struct Side {
  Address start = 0;
  Index pitch = 0, slice_pitch = 0;
};

enum class Waits { yes, no };

void copy(Runtime& runtime, Side to, Side from, Box box, cudaMemcpyKind kind, Stream& stream,
          Waits waits);
void fill(Runtime& runtime, Side to, Box box, int value, Stream& stream, Waits waits);

}  // namespace gpulab::runtime
