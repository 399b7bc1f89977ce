// Given the total of each warp, computes the sum of all earlier warps in the whole grid. Each block
// has one tile of the input, and `weight` returns what an element adds to the sum.
#pragma once

#include "look_back.cuh"

// Returns this thread's part of the sum over in[0] to in[count - 1]. `count` is a multiple of 4.
template <int Threads, class T, class Weight>
__device__ unsigned recount(const T* in, unsigned count, Weight weight) {
  struct alignas(16) Quad {
    T values[4];
  };
  const Quad* const quads = reinterpret_cast<const Quad*>(in);
  constexpr int in_flight = 8;
  unsigned sum = 0;
  for (unsigned first = threadIdx.x; first < count / 4; first += in_flight * Threads) {
    Quad loaded[in_flight] = {};
#pragma unroll
    for (int k = 0; k < in_flight; ++k) {
      if (first + k * Threads < count / 4) loaded[k] = quads[first + k * Threads];
    }
#pragma unroll
    for (int k = 0; k < in_flight; ++k) {
      for (const T value : loaded[k].values)
        sum += first + k * Threads < count / 4 ? weight(value) : 0;
    }
  }
  return sum;
}

// If the input is short, a block reads all the elements before its tile itself. That is faster than
// waiting for the other blocks, and needs no posts.
template <int Warps, int Tile, bool IsShort, class T, class Weight>
__device__ unsigned sum_before_warp(unsigned warp_total, const T* in, Weight weight, Post* posts) {
  __shared__ unsigned of_warp[Warps], recounted[Warps];
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const unsigned part = IsShort ? warp_sum(recount<32 * Warps>(in, blockIdx.x * Tile, weight)) : 0;
  if (lane == 0) of_warp[warp] = warp_total, recounted[warp] = part;
  __syncthreads();
  if (IsShort)
    return warp_sum(lane < Warps ? recounted[lane] + (lane < warp ? of_warp[lane] : 0) : 0);

  if (warp == 0) {
    const unsigned own = lane < Warps ? of_warp[lane] : 0;
    const unsigned before_block = look_back(posts, warp_sum(own), [=](size_t block) {
      unsigned total = 0;
#pragma unroll 1
      for (int i = 0; i < Tile; ++i) total += weight(in[block * Tile + i]);
      return total;
    });
    const unsigned within_block = warp_inclusive_sum(own) - own;
    if (lane < Warps) of_warp[lane] = before_block + within_block;
  }
  __syncthreads();
  return of_warp[warp];
}
