// Every warp now gets about the same number of non-zeros, however long the rows are: several short
// rows, or a part of a long one. The host cuts these shares once for a matrix. A warp first makes
// all its products, with coalesced loads, and then adds them up by rows in shared memory. Watch the
// sectors per request, and try --data power-law.
#include "../common/overlap.cuh"
#include "../reduction/block_reduce.cuh"
#include "../reduction/operators.cuh"

constexpr int warps = 4;

struct alignas(16) Share {
  unsigned first_row, rows;
  unsigned first, count;  // Of the non-zeros.
};

// Several warps add to a row that has been split, so it must start at zero.
__global__ void clear_rows(const unsigned* rows, float* y, unsigned count) {
  let_next_kernel_start();
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) y[rows[i]] = 0;
}

// There is a gap after every 32 products, against bank conflicts.
__device__ float add_up(const float* products, unsigned from, unsigned to, unsigned step) {
  float sum = 0;
  for (unsigned i = from; i < to; i += step) sum += products[i + i / 32];
  return sum;
}

// A share has at most 32 * PerThread non-zeros.
template <int PerThread>
__global__ void __launch_bounds__(32 * warps)
    spmv_balanced(const Share* shares, const unsigned* starts, const unsigned* columns,
                  const float* values, const float* x, float* y, unsigned share_count) {
  __shared__ float of_warp[warps][33 * PerThread];
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (blockIdx.x * warps + warp >= share_count) return;
  const Share share = shares[blockIdx.x * warps + warp];
  float* const products = of_warp[warp];

  // Each thread has one row at a time. It loads the bounds early, so that it need not wait for
  // them.
  const auto bounds_of = [&](unsigned i) {
    const unsigned* const own = starts + share.first_row + i;
    return i < share.rows ? uint2{own[0], own[1]} : uint2{};
  };
  uint2 next_bounds = bounds_of(lane);

  // The matrix is read once, so it is streamed: that leaves the caches to x.
  unsigned column[PerThread] = {};
  float value[PerThread] = {};
#pragma unroll
  for (int k = 0; k < PerThread; ++k) {
    if (32 * k + lane < share.count) {
      column[k] = __ldcs(columns + share.first + lane + 32 * k);
      value[k] = __ldcs(values + share.first + lane + 32 * k);
    }
  }
  float factor[PerThread] = {};
#pragma unroll
  for (int k = 0; k < PerThread; ++k) {
    if (32 * k + lane < share.count) factor[k] = x[column[k]];
  }
#pragma unroll
  for (int k = 0; k < PerThread; ++k) products[33 * k + lane] = value[k] * factor[k];
  __syncwarp();

  for (unsigned done = 0; done < share.rows; done += 32) {
    const unsigned row = share.first_row + done + lane;
    const bool has_row = done + lane < share.rows;
    const unsigned start = next_bounds.x, length = next_bounds.y - start;
    next_bounds = bounds_of(done + 32 + lane);
    const bool is_split = length > share.count, is_long = length > 32;
    const unsigned from = is_split ? 0 : start - share.first, to = from + min(length, share.count);

    // A thread adds up a short row alone. The whole warp adds up each long one.
    if (has_row && !is_long) y[row] = add_up(products, from, to, 1);
    for (unsigned left = __ballot_sync(0xffffffff, is_long); left != 0; left &= left - 1) {
      const int owner = __ffs(left) - 1;
      const float sum =
          warp_reduce<Sum>(add_up(products, __shfl_sync(0xffffffff, from, owner) + lane,
                                  __shfl_sync(0xffffffff, to, owner), 32));
      if (lane == 0 && is_split) {
        wait_for_last_kernel();
        atomicAdd(&y[row], sum);
      } else if (lane == 0) {
        y[row + owner] = sum;
      }
    }
  }
}
