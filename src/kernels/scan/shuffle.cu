// This uses the Hillis-Steele steps again, but within each warp, with shuffles between registers.
// Only the totals of the warps go through shared memory. Watch the barriers fall to one per warp.
#include "../common/warp_scan.cuh"
#include "add_offsets.cuh"

__global__ void scan_shuffle(const unsigned* in, unsigned* out, unsigned* totals, size_t n) {
  __shared__ unsigned of_warp[32];
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const unsigned own = i < n ? in[i] : 0;

  unsigned sum = warp_inclusive_sum(own);
  if (lane == 31) of_warp[warp] = sum;
  __syncthreads();
  sum += warp_sum(lane < warp ? of_warp[lane] : 0);

  if (i < n) out[i] = sum - own;
  if (threadIdx.x == blockDim.x - 1) totals[blockIdx.x] = sum;
}
