// On Hopper, threads no longer touch the factors at all. One thread, the producer, has TMA fill a
// ring of tiles, and two warpgroups have the tensor cores multiply straight out of it. Barriers
// tell each side when a stage is full or empty. Blocks work in pairs that need the same tile of B:
// each fetches half of it for both. And they stay for tile after tile of C, so the next one's
// factors arrive while the last one's sums are being stored.
#include "hopper.cuh"
#include "store_pair.cuh"

constexpr int rows = 128, cols = 256, depth = 64, stages = 4;
constexpr int pair = 2, warpgroups = 2, producer_warp = 4 * warpgroups;
constexpr int a_bytes = 2 * rows * depth, b_bytes = 2 * cols * depth;
constexpr int box_rows = 16, box_cols = 32, box_bytes = 4 * box_rows * box_cols;
constexpr int threads = 32 * (producer_warp + 1);
// The ring of tiles, two boxes for each warp of the warpgroups, and two barriers for each stage.
constexpr int memory_bytes = stages * (a_bytes + b_bytes + 16) + producer_warp * 2 * box_bytes;

// A place in the ring, which the producer and the consumers each walk round at their own pace.
struct Turn {
  unsigned memory, count;

  __device__ unsigned lap() const { return count / stages; }
  __device__ unsigned a() const { return memory + count % stages * (a_bytes + b_bytes); }
  __device__ unsigned b() const { return a() + a_bytes; }
  __device__ unsigned boxes(int warp) const {
    return memory + stages * (a_bytes + b_bytes) + warp * 2 * box_bytes;
  }
  __device__ unsigned full() const { return boxes(producer_warp) + count % stages * 16; }
  __device__ unsigned empty() const { return full() + 8; }
};

// Pairs go down a band of C before they go across, so those at work together share tiles in L2.
__device__ int2 corner_of(int tile, int down, int across) {
  constexpr int band = 8;
  const int first = tile / (band * across) * band, height = min(band, down - first);
  const int within = tile % (band * across);
  return {within / height * cols,
          ((first + within % height) * pair + int(blockIdx.x % pair)) * rows};
}

__device__ void produce(Turn& turn, const TensorMap& a, const TensorMap& b, int2 corner, int n) {
  const int half = blockIdx.x % pair;
  for (int start = 0; start < n; start += depth, ++turn.count) {
    wait_for(turn.empty(), turn.lap() - 1);
    arrive_expecting(turn.full(), a_bytes + b_bytes);
    copy_box(turn.a(), a, corner.y, start, turn.full());
    copy_box(turn.b() + half * b_bytes / pair, b, corner.x + half * cols / pair, start, turn.full(),
             0b11);
  }
}

// Both producers of the pair write to a stage, so both must hear that it is empty.
__device__ void release_last(Turn turn) {
  --turn.count;
  if (threadIdx.x % 128 < pair) arrive_in(threadIdx.x % 128, turn.empty());
}

__device__ void consume(Turn& turn, float (&sums)[128], int n, int warp) {
  for (int start = 0; start < n; start += depth, ++turn.count) {
    wait_for(turn.full(), turn.lap());
    begin_products();
    for (int k = 0; k < depth; k += 16) {
      multiply(sums, turn.a() + warp / 4 * a_bytes / warpgroups + 2 * k, turn.b() + 2 * k,
               start + k > 0);
    }
    end_products();
    wait_for_products<1>();
    if (start > 0) release_last(turn);
  }
  wait_for_products<0>();
  release_last(turn);
}

// A warp's 16 rows leave through its two boxes in turn, so it need not wait for global memory.
__device__ void store(const TensorMap& c, const float (&sums)[128], int2 corner, unsigned boxes,
                      int /*n*/) {
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int left = 0; left < cols; left += box_cols) {
    const unsigned box = boxes + left / box_cols % 2 * box_bytes;
    wait_for_boxes<1>();
    for (int col = 0; col < box_cols; col += 8) {
      const float* const four = &sums[(left + col) / 2];
      put_pair(box, lane / 4, col + lane % 4 * 2, four[0], four[1]);
      put_pair(box, lane / 4 + 8, col + lane % 4 * 2, four[2], four[3]);
    }
    store_box(c, corner.y, corner.x + left, box);
  }
}

// For a C whose rows do not start on 16 bytes, which TMA cannot take.
__device__ void store(float* c, const float (&sums)[128], int2 corner, unsigned /*boxes*/, int n) {
  const int lane = threadIdx.x % 32, row = corner.y + lane / 4;
#pragma unroll
  for (int q = 0; q < cols / 8; ++q) {
    const int col = corner.x + 8 * q + lane % 4 * 2;
    store_pair(c, n, row, col, sums[4 * q], sums[4 * q + 1]);
    store_pair(c, n, row + 8, col, sums[4 * q + 2], sums[4 * q + 3]);
  }
}

template <class Output>
__global__ void __cluster_dims__(pair) __launch_bounds__(threads, 1)
    multiply_tuned(const __grid_constant__ TensorMap a, const __grid_constant__ TensorMap b,
                   const __grid_constant__ Output c, int n) {
  extern __shared__ __align__(1024) char memory[];
  Turn turn{unsigned(__cvta_generic_to_shared(memory)), 0};
  if (threadIdx.x < stages) {
    const Turn stage{turn.memory, threadIdx.x};
    set_up(stage.full(), 1);
    set_up(stage.empty(), pair * warpgroups);
  }
  sync_cluster();

  // The shuffle tells the compiler that a warp's lanes all go the same way.
  const int warp = __shfl_sync(0xffffffff, threadIdx.x / 32, 0);
  const int down = (n - 1) / (pair * rows) + 1, across = (n - 1) / cols + 1;
  for (int tile = blockIdx.x / pair; tile < down * across; tile += gridDim.x / pair) {
    const int2 corner = corner_of(tile, down, across);
    if (warp < producer_warp) {
      float sums[128];
      consume(turn, sums, n, warp);
      store(c, sums, {corner.x, corner.y + box_rows * warp}, turn.boxes(warp), n);
    } else if (threadIdx.x % 32 == 0) {
      produce(turn, a, b, corner, n);
    }
  }
  wait_for_boxes<0>();
  sync_cluster();  // A block must not leave while its partner may still signal to it.
}
