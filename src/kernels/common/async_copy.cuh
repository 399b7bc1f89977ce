// Starts an asynchronous copy from global to shared memory. Call __pipeline_commit and
// __pipeline_wait_prior afterwards. If is_inside is false, nothing is read and the destination is
// filled with zeros. It needs sm_80 or later.
#pragma once

#include <cuda_pipeline_primitives.h>

template <int Bytes>
__device__ void start_copy(void* to, const void* from, bool is_inside) {
  const unsigned shared = __cvta_generic_to_shared(to), bytes_read = is_inside ? Bytes : 0;
  if constexpr (Bytes == 16) {  // Only 16-byte copies can bypass L1.
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared), "l"(from),
                 "r"(bytes_read));
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(shared), "l"(from),
                 "n"(Bytes), "r"(bytes_read));
  }
}
