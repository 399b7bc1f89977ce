// Each thread that keeps its element draws the next free place from one counter. The places go to
// whoever asks first, so the order is lost, and the whole GPU queues for one address.
__global__ void compact_atomic(const float* in, float limit, float* kept, unsigned* count,
                               size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n && in[i] < limit) kept[atomicAdd(count, 1)] = in[i];
}
