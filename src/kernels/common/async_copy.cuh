// Starts a copy from global to shared memory, for __pipeline_commit and __pipeline_wait_prior to
// follow. What lies past an edge is not read, and arrives as zeros. It needs sm_80.
#pragma once

#include <cuda_pipeline_primitives.h>

template <int Bytes>
__device__ void start_copy(void* to, const void* from, bool is_inside) {
  const unsigned shared = __cvta_generic_to_shared(to), bytes_read = is_inside ? Bytes : 0;
  if constexpr (Bytes == 16) {  // Only these can go round L1.
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared), "l"(from),
                 "r"(bytes_read));
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(shared), "l"(from),
                 "n"(Bytes), "r"(bytes_read));
  }
}
