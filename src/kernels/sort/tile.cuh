// A block sorts a tile of keys by one digit, in shared memory. Keys with the same digit keep their
// order.
#pragma once

#include "../common/warp_scan.cuh"

constexpr unsigned digit_bits = 8, digits = 1 << digit_bits, passes = 32 / digit_bits;

// Byte number `pass` of the key, in one instruction.
__device__ inline unsigned digit_of(unsigned key, unsigned pass) {
  return __byte_perm(key, 0, 0x4440 + pass);
}

// The lanes that have the same digit as this one, from a vote on each bit. In C++ this would be
//   lanes &= digit & bit ? ballot : ~ballot;
// but from that the compiler makes twice the instructions.
__device__ inline unsigned lanes_with(unsigned digit) {
  unsigned lanes = whole_warp;
#pragma unroll
  for (unsigned bit = 1; bit < digits; bit *= 2) {
    asm volatile(
        "{ .reg .pred is_set; .reg .b32 same;"
        "  setp.ne.u32 is_set, %1, 0;"
        "  vote.sync.ballot.b32 same, is_set, 0xffffffff;"
        "  @!is_set not.b32 same, same;"
        "  and.b32 %0, %0, same; }"
        : "+r"(lanes)
        : "r"(digit & bit));
  }
  return lanes;
}

// Each run of `digits` threads gives a count for each digit, and each thread gets the sum of the
// counts before its own. All threads of the block must call this, with a barrier between two calls.
__device__ inline unsigned sum_of_lower_digits(unsigned count) {
  __shared__ unsigned of_warp[32];
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const unsigned first_warp = threadIdx.x / digits * digits / 32;
  const unsigned within_warp = warp_inclusive_sum(count);
  if (lane == 31) of_warp[warp] = within_warp;
  __syncthreads();
  return warp_sum(first_warp <= lane && lane < warp ? of_warp[lane] : 0) + within_warp - count;
}

// Each warp holds Rows rows of 32 keys in its registers. There must be a thread for each digit.
template <int Warps, int Rows>
struct Tile {
  static constexpr unsigned threads = 32 * Warps, size = threads * Rows;
  using Keys = unsigned[Rows];

  unsigned sorted[size];
  unsigned places[Warps][digits];  // First a count, and then the next free place in `sorted`.

  // Keys past the end are the largest possible, so they stay at the end.
  __device__ static void load(Keys& keys, const unsigned* from, unsigned count) {
    const unsigned first = threadIdx.x / 32 * 32 * Rows + threadIdx.x % 32;
    if (count >= size) {
#pragma unroll
      for (int row = 0; row < Rows; ++row) keys[row] = from[first + 32 * row];
    } else {
#pragma unroll
      for (int row = 0; row < Rows; ++row)
        keys[row] = first + 32 * row < count ? from[first + 32 * row] : ~0u;
    }
  }

  // Thread d gets the count of digit d.
  __device__ unsigned count_digits(const Keys& keys, unsigned pass) {
    unsigned* const counts = places[threadIdx.x / 32];
    for (unsigned digit = 0; digit < digits; digit += 32) counts[digit + threadIdx.x % 32] = 0;
    __syncwarp();
#pragma unroll
    for (int row = 0; row < Rows; ++row) atomicAdd(&counts[digit_of(keys[row], pass)], 1);
    __syncthreads();

    unsigned count = 0;
    if (threadIdx.x < digits) {
      for (int warp = 0; warp < Warps; ++warp) count += places[warp][threadIdx.x];
    }
    return count;
  }

  // Turns the counts into places. Thread d gets the first place of digit d.
  __device__ unsigned share_out(unsigned count) {
    const unsigned start = sum_of_lower_digits(count);
    if (threadIdx.x < digits) {
      for (unsigned warp = 0, place = start; warp < Warps; ++warp) {
        const unsigned of_warp = places[warp][threadIdx.x];
        places[warp][threadIdx.x] = place;
        place += of_warp;
      }
    }
    __syncthreads();
    return start;
  }

  // Of the lanes that have one digit, the last takes places for them all.
  __device__ void place(const Keys& keys, unsigned pass) {
    const unsigned lane = threadIdx.x % 32;
    unsigned* const next = places[threadIdx.x / 32];
    // Otherwise the compiler keeps the digits from count_digits, for which there are no registers.
    pass = __shfl_sync(whole_warp, pass, 0);
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      const unsigned digit = digit_of(keys[row], pass), lanes = lanes_with(digit);
      const unsigned before = __popc(lanes & ((1u << lane) - 1)), last = 31 - __clz(lanes);
      const unsigned start = lane == last ? atomicAdd(&next[digit], before + 1) : 0;
      sorted[__shfl_sync(whole_warp, start, last) + before] = keys[row];
      __syncwarp();
    }
  }
};
