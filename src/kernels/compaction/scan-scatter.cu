// An element's output index is now the number of elements kept before it, which is an exclusive
// scan of ones and zeros. There are no atomics and the order is preserved, but the data are read
// from and written to global memory several times.
#include "../scan/shuffle.cu"

__global__ void mark(const float* in, float limit, unsigned* marks, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) marks[i] = in[i] < limit;
}

__global__ void scatter(const float* in, float limit, const unsigned* places, float* kept,
                        unsigned* count, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;

  const float value = in[i];
  const unsigned place = places[i];
  if (value < limit) kept[place] = value;
  if (i == n - 1) *count = place + (value < limit);
}
