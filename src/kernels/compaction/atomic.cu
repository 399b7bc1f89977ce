// Each thread that keeps its element gets the next free output index from one atomic counter. The
// threads reach the counter in any order, so the order of the elements is lost. All the atomic
// operations use one address, so they run one at a time.
__global__ void compact_atomic(const float* in, float limit, float* kept, unsigned* count,
                               size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n && in[i] < limit) kept[atomicAdd(count, 1)] = in[i];
}
