// Marking, scanning and scattering now happen in one pass, using the look-back of the tuned scan.
// Each warp compacts its part of a tile in shared memory, finds how many elements were kept before
// it, and writes its own to consecutive addresses. Watch the sectors loaded fall to just those of
// the input.
#include "../common/stage.cuh"
#include "../common/sum_before.cuh"

template <int Warps, int Share, bool IsShort>
__global__ void __launch_bounds__(32 * Warps)
    compact_tuned(const float* in, float limit, float* kept, unsigned* count, Post* posts,
                  size_t n) {
  extern __shared__ float4 tile[];
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  float* const share = &tile->x + warp * Share;
  stage<Share>(share, in, (size_t{blockIdx.x} * Warps + warp) * Share, n, limit);

  float values[Share / 32];
#pragma unroll
  for (int row = 0; row < Share / 32; ++row) values[row] = share[row * 32 + lane];
  __syncwarp();

  // A ballot gives one bit for each thread. Counting the bits of the lower lanes scans the warp.
  const auto is_kept = [=](float value) { return value < limit; };
  unsigned length = 0;
#pragma unroll
  for (const float value : values) {
    const unsigned votes = __ballot_sync(whole_warp, is_kept(value));
    if (is_kept(value)) share[length + __popc(votes & ((1u << lane) - 1))] = value;
    length += __popc(votes);
  }

  const unsigned start = sum_before_warp<Warps, Warps * Share, IsShort>(length, in, is_kept, posts);
  for (unsigned k = lane; k < length; k += 32) kept[start + k] = share[k];
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == blockDim.x - 1) *count = start + length;
}
