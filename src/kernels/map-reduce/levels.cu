// After the map, each launch computes one level of a tree: each thread keeps the minimum and the
// maximum of two neighbours. Each level halves the number of values, so n values need log2(n)
// steps.
#include "square.cuh"

__global__ void next_level(const float* mins, const float* maxs, float* next_mins, float* next_maxs,
                           size_t count) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (2 * i >= count) return;

  const size_t left = 2 * i;
  const size_t right = left + 1 < count ? left + 1 : left;  // A last value pairs with itself.
  next_mins[i] = fminf(mins[left], mins[right]);
  next_maxs[i] = fmaxf(maxs[left], maxs[right]);
}
