// A launch costs about 2 microseconds, which is a large part of a small problem's time. On sm_90
// and later, the host can let a kernel start while the previous one is still running. CUDA calls
// this "programmatic dependent launch". On older GPUs the kernels run one after the other as usual,
// and these two functions do nothing.
#pragma once

__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// A thread must call this before it accesses any memory that the previous kernel writes.
__device__ inline void wait_for_last_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}
