// A ring buffer of stages in shared memory. Each stage holds a tile of A and a tile of B. One
// thread (the producer) tells TMA to fill the stages. Warpgroups (the consumers) tell the tensor
// cores to multiply directly from them. Each stage has two barriers: the consumers wait for `full`,
// and the producer waits for `empty`.
#pragma once

#include "../common/tma.cuh"
#include "../common/wgmma.cuh"
#include "store_pair.cuh"

struct Corner {
  int row, col;
};

// A tile of C has 64 rows for each warpgroup, and Cols columns. The producer and each consumer keep
// their own Ring object, which tracks their current stage.
template <int Warpgroups, int Cols, int Stages>
struct Ring {
  static constexpr int rows = 64 * Warpgroups, cols = Cols, depth = 64;
  static constexpr int consumer_warps = 4 * Warpgroups, threads = 32 * (consumer_warps + 1);
  static constexpr int a_bytes = 2 * rows * depth, b_bytes = 2 * cols * depth;
  static constexpr int bytes = Stages * (a_bytes + b_bytes + 16);
  using Sums = float[cols / 2];  // The sums of one thread.

  unsigned memory;    // Where the ring starts.
  unsigned step = 0;  // How many stages have been passed.

  __device__ unsigned lap() const { return step / Stages; }
  __device__ unsigned a() const { return memory + step % Stages * (a_bytes + b_bytes); }
  __device__ unsigned b() const { return a() + a_bytes; }
  __device__ unsigned full() const {
    return memory + Stages * (a_bytes + b_bytes) + step % Stages * 16;
  }
  __device__ unsigned empty() const { return full() + 8; }

  // All threads of the block must call this.
  __device__ void set_up_barriers() const {
    if (threadIdx.x < Stages) {
      const Ring stage{memory, threadIdx.x};
      set_up(stage.full(), 1);
      set_up(stage.empty(), Warpgroups);
      show_writes_to_tma();
    }
    __syncthreads();
  }

  __device__ void produce(const TensorMap& of_a, const TensorMap& of_b, Corner corner, int n) {
    for (int start = 0; start < n; start += depth, ++step) {
      wait_for(empty(), lap() - 1);
      arrive_expecting(full(), a_bytes + b_bytes);
      copy_box(a(), of_a, corner.row, start, full());
      copy_box(b(), of_b, corner.col, start, full());
    }
  }

  // A stage is released one step late, so that the tensor cores always have a multiplication
  // running.
  __device__ void consume(Sums& sums, int n, int warp) {
    for (int start = 0; start < n; start += depth, ++step) {
      wait_for(full(), lap());
      begin_products();
      for (int k = 0; k < depth; k += 16)
        multiply<cols>(sums, a() + warp / 4 * a_bytes / Warpgroups + 2 * k, b() + 2 * k,
                       start + k > 0);
      end_products();
      wait_for_products<1>();
      if (start > 0) release_last_stage();
    }
    wait_for_products<0>();
    release_last_stage();
  }

  __device__ void release_last_stage() const {
    if (threadIdx.x % 128 == 0) arrive(Ring{memory, step - 1}.empty());
  }
};

// Writes a warp's 16 rows of a tile directly from its registers.
template <int Count>
__device__ void store_directly(float* c, int n, const float (&sums)[Count], Corner corner) {
  const int lane = threadIdx.x % 32, row = corner.row + lane / 4;
#pragma unroll
  for (int i = 0; i < Count; i += 4) {
    const int col = corner.col + 2 * i + lane % 4 * 2;
    store_pair(c, n, row, col, sums[i], sums[i + 1]);
    store_pair(c, n, row + 8, col, sums[i + 2], sums[i + 3]);
  }
}
