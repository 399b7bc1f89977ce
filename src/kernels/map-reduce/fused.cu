// The three kernels are now fused into one pass. Each square is used at once for both the minimum
// and the maximum, and is never written to memory. Watch the sectors loaded fall to a third, and
// the sectors stored fall to almost zero.
#include "../reduction/grid-stride.cu"

__global__ void square_min_max(const float* in, float* mins, float* maxs, size_t n) {
  float least = Min::identity(), greatest = Max::identity();
  const size_t threads = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n; i += threads) {
    const float square = in[i] * in[i];
    least = fminf(least, square);
    greatest = fmaxf(greatest, square);
  }

  least = block_reduce<Min>(least);
  greatest = block_reduce<Max>(greatest);
  if (threadIdx.x == 0) {
    mins[blockIdx.x] = least;
    maxs[blockIdx.x] = greatest;
  }
}
