// gpulab: lab=barriers block=256
//
// This kernel smooths an array twice. Each thread computes one mean, shares it with its block, and
// then uses its neighbour's. It has two mistakes. Fix them, and keep using shared memory.
//
// `gpulab check` checks it; add --hint for help. `gpulab profile barriers.cu` shows each line's
// counters.

// The mean of in[i] and the next element. Past the end, elements count as zero.
__device__ float mean_at(const float* in, size_t i, size_t n) {
  return ((i < n ? in[i] : 0.0f) + (i + 1 < n ? in[i + 1] : 0.0f)) / 2;
}

__global__ void smooth_twice(const float* in, float* out, size_t n) {
  extern __shared__ float once[];  // One float for each thread of the block.
  const unsigned t = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * blockDim.x + t;
  if (i >= n) return;

  once[t] = mean_at(in, i, n);
  // The last thread's neighbour is in the next block, so it computes that value itself.
  const float next = t + 1 < blockDim.x ? once[t + 1] : mean_at(in, i + 1, n);
  out[i] = (once[t] + next) / 2;
}
