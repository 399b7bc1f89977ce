// A launch costs about 2 us, which is much of a small problem's time. From sm_90 on, the host can
// let a kernel start while the one before it still runs: CUDA's "programmatic dependent launch".
// On older cards the kernels take turns as usual, and these two calls do nothing.
#pragma once

__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// A thread must call this before it touches anything that the kernel before writes.
__device__ inline void wait_for_last_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}
