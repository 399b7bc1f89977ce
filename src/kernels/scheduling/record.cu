// Each thread records where the hardware runs it, and then does some arithmetic to stay busy.
#include "../common/churn.cuh"

struct Place {
  unsigned block, warp, lane;
};

__global__ void record(Place* places, unsigned* sm_of_block, unsigned* start_order,
                       unsigned* started, unsigned* results, unsigned multiplier, int steps) {
  // Threads are numbered so that x changes fastest, then y, then z.
  const unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const size_t i = size_t{blockIdx.x} * (blockDim.x * blockDim.y * blockDim.z) + t;

  // CUDA C++ has no built-in variables for these two special registers.
  unsigned lane, sm;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("mov.u32 %0, %%smid;" : "=r"(sm));

  // To observe its warp, each thread asks which thread is in lane 0, instead of dividing its own t.
  const unsigned first_of_warp = __shfl_sync(0xffffffff, t, 0);
  places[i] = {blockIdx.x, first_of_warp / 32, lane};
  if (t == 0) {
    sm_of_block[blockIdx.x] = sm;
    start_order[atomicAdd(started, 1)] = blockIdx.x;
  }
  results[i] = churn(i, multiplier, 1, steps);
}
