// The scan now takes one pass instead of two. Each block keeps its tile in shared memory while it
// gets the sum of the earlier blocks, so each element is read once and written once. Watch the
// sectors loaded halve. A long array uses large tiles, which keep memory busy while blocks wait. A
// short array uses small tiles, so that every SM gets one.
#include "../common/stage.cuh"
#include "../common/sum_before.cuh"

constexpr int row_size = 4 * 32;  // Four elements per thread.

// Each warp scans Rows rows.
template <int Warps, int Rows, bool IsShort>
__global__ void __launch_bounds__(32 * Warps)
    scan_tuned(const unsigned* in, unsigned* out, Post* posts, size_t n) {
  extern __shared__ uint4 tile[];
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  uint4* const share = tile + warp * Rows * 32;
  const size_t first = (size_t{blockIdx.x} * Warps + warp) * Rows * row_size;
  stage<Rows * row_size>(&share->x, in, first, n, 0u);

  unsigned total = 0;
  for (int row = 0; row < Rows; ++row) {
    const uint4 q = share[row * 32 + lane];
    total += q.x + q.y + q.z + q.w;
  }
  unsigned before_row = sum_before_warp<Warps, Warps * Rows * row_size, IsShort>(
      warp_sum(total), in, [](unsigned value) { return value; }, posts);

#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    const uint4 q = share[row * 32 + lane];
    const unsigned own = q.x + q.y + q.z + q.w;
    const unsigned after = before_row + warp_inclusive_sum(own), before = after - own;
    const uint4 sums{before, before + q.x, before + q.x + q.y, after - q.w};
    before_row = __shfl_sync(whole_warp, after, 31);

    const size_t i = first + row * 128 + lane * 4;
    if (i + 4 <= n) {
      __stcs(reinterpret_cast<uint4*>(&out[i]), sums);  // Streamed: it need not stay in L2.
    } else {
      if (i < n) out[i] = sums.x;
      if (i + 1 < n) out[i + 1] = sums.y;
      if (i + 2 < n) out[i + 2] = sums.z;
    }
  }
}
