// gpulab: lab=barriers block=256
// Threads past the end also write their element, and reach the barrier.

// The mean of in[i] and the next element. Past the end, elements count as zero.
__device__ float mean_at(const float* in, size_t i, size_t n) {
  return ((i < n ? in[i] : 0.0f) + (i + 1 < n ? in[i + 1] : 0.0f)) / 2;
}

__global__ void smooth_twice(const float* in, float* out, size_t n) {
  extern __shared__ float once[];  // One float for each thread of the block.
  const unsigned t = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * blockDim.x + t;

  once[t] = mean_at(in, i, n);
  __syncthreads();
  // The last thread's neighbour is in the next block, so it computes that value itself.
  const float next = t + 1 < blockDim.x ? once[t + 1] : mean_at(in, i + 1, n);
  if (i < n) out[i] = (once[t] + next) / 2;
}
