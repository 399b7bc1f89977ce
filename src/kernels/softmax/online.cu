// The maximum and the sum now come from one pass. Each thread keeps its sum relative to the largest
// value that it has seen, and rescales the sum when it finds a larger one. Watch the sectors loaded
// fall by a third.
#include "all_reduce.cuh"

__global__ void softmax_online(const float* in, float* out, size_t cols) {
  in += blockIdx.x * cols;
  out += blockIdx.x * cols;

  float own_maximum = Max::identity(), own_sum = 0;
  for (size_t col = threadIdx.x; col < cols; col += blockDim.x) {
    const float x = in[col], larger = fmaxf(own_maximum, x);
    own_sum = own_sum * expf(own_maximum - larger) + expf(x - larger);
    own_maximum = larger;
  }
  const float maximum = block_all_reduce<Max>(own_maximum);
  const float sum = block_all_reduce<Sum>(own_sum * expf(own_maximum - maximum));

  for (size_t col = threadIdx.x; col < cols; col += blockDim.x)
    out[col] = expf(in[col] - maximum) / sum;
}
