// There is now one copy of the bins for each of the 32 lanes, and each copy is in its own bank. So
// a warp has no bank conflicts for any input: watch the wavefronts (passes over the banks) fall to
// one for each atomic. Each thread also loads 16 bytes at a time, and requests the next 16 before
// it counts them.
#include "../common/overlap.cuh"

constexpr int block_size = 1024;

__device__ void count_bytes(unsigned (&own)[256][32], unsigned word) {
  for (int byte = 0; byte < 4; ++byte) {
    atomicAdd(&own[__byte_perm(word, 0, 0x4440 + byte)][threadIdx.x % 32], 1);
  }
}

__global__ void __launch_bounds__(block_size)
    histogram_tuned(const unsigned char* __restrict__ in, unsigned* bins, size_t n) {
  __shared__ unsigned own[256][32];
  const unsigned t = threadIdx.x;
  const uint4* const quads = reinterpret_cast<const uint4*>(in);
  const unsigned quad_count = n / 16, threads = gridDim.x * block_size;

  unsigned i = blockIdx.x * block_size + t;
  uint4 next = i < quad_count ? quads[i] : uint4{};
  const bool has_leftover = blockIdx.x == 0 && t < n % 16;
  const unsigned leftover = has_leftover ? in[n - 1 - t] : 0;
  for (unsigned bin = t / 32; bin < 256; bin += block_size / 32) own[bin][t % 32] = 0;
  __syncthreads();

  while (i < quad_count) {
    const uint4 quad = next;
    i += threads;
    if (i < quad_count) next = quads[i];
    count_bytes(own, quad.x);
    count_bytes(own, quad.y);
    count_bytes(own, quad.z);
    count_bytes(own, quad.w);
  }
  if (has_leftover) atomicAdd(&own[leftover][t], 1);
  __syncthreads();

  if (t >= 256) return;
  unsigned count = 0;
  for (unsigned k = 0; k < 32; ++k) count += own[t][(t + k) % 32];  // No bank conflicts.
  if (gridDim.x == 1) {
    bins[t] = count;  // With one block, no earlier kernel has to clear the bins.
  } else {
    wait_for_last_kernel();
    atomicAdd(&bins[t], count);
  }
}
