// On Hopper, TMA copies the tiles and wgmma makes both products, as in the tensor-cores lab. What
// is left is softmax, which now takes almost as long as the products. So it is hidden behind them:
// a warpgroup weighs one tile's scores while the tensor cores apply the weights of the tile before,
// and two warpgroups take turns at the tensor cores. This is FlashAttention-3. Watch the GFLOP/s.
#include <math_constants.h>

#include "../common/tma.cuh"
#include "../common/wgmma.cuh"
#include "halves.cuh"

constexpr int keys = 128, stages = 2;  // Keys in a tile, and tiles in a ring buffer.

// A ring buffer of tiles of one matrix. A tile is stored as boxes of 64 columns. The producer and
// each consumer keep their own object.
template <int Rows, int Width, int Stages>
struct Tiles {
  static constexpr int box_bytes = 128 * Rows, tile_bytes = Width / 64 * box_bytes;
  static constexpr int bytes = Stages * tile_bytes;

  unsigned memory, barriers;
  unsigned step = 0;

  __device__ unsigned tile() const { return memory + step % Stages * tile_bytes; }
  __device__ unsigned full() const { return barriers + step % Stages * 16; }
  __device__ unsigned empty() const { return full() + 8; }

  __device__ void set_up_barriers(int consumers) const {
    for (Tiles each = *this; each.step < Stages; ++each.step)
      set_up(each.full(), 1), set_up(each.empty(), consumers);
  }

  __device__ void fill(const TensorMap& matrix, int row) {
    wait_for(empty(), step / Stages - 1);
    arrive_expecting(full(), tile_bytes);
    for (int box = 0; box < Width / 64; ++box)
      copy_box(tile() + box * box_bytes, matrix, row, 64 * box, full());
    ++step;
  }

  __device__ void wait() const { wait_for(full(), step / Stages); }

  __device__ void release() {
    if (threadIdx.x % 128 == 0) arrive(empty());
    ++step;
  }

  // Where a column of the current tile starts.
  __device__ unsigned column(int col) const { return tile() + col / 64 * box_bytes + col % 64 * 2; }
};

// Each consumer warpgroup has 64 queries. TMA pads a narrow matrix with zeros.
template <int Dim, int Consumers>
struct Layout {
  static constexpr int dim = Dim, width = Dim < 64 ? 64 : Dim, consumers = Consumers;
  static constexpr int queries = 64 * Consumers, threads = 128 * (Consumers + 1);
  using Q = Tiles<queries, width, 1>;
  using K = Tiles<keys, width, stages>;
  static constexpr int tile_bytes = Q::bytes + 2 * K::bytes;
  static constexpr int bytes = tile_bytes + 16 * (1 + 2 * stages);

  Q q;
  K k, v;

  __device__ explicit Layout(unsigned memory)
      : q{memory, memory + tile_bytes},
        k{q.memory + Q::bytes, q.barriers + 16},
        v{k.memory + K::bytes, k.barriers + 16 * stages} {}
};

__device__ float power_of_2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

// A thread's share of two queries, 8 rows apart. Of its scores and results, element i belongs to
// query i / 2 % 2.
template <class L>
struct Queries {
  float scores[keys / 2], results[L::width / 2] = {};
  uint4 weights[keys / 16];
  float maximum[2] = {-1e30f, -1e30f}, own_sum[2] = {}, rescale[2];

  __device__ void start_scores(const L& tiles, int warpgroup) {
    begin_products();
#pragma unroll
    for (int d = 0; d < L::dim; d += 16)
      multiply<keys>(scores, tiles.q.column(d) + warpgroup * 64 * 128, tiles.k.column(d), d > 0);
    end_products();
  }

  __device__ void start_results(const L& tiles) {
    begin_products();
#pragma unroll
    for (int key = 0; key < keys; key += 16)
      multiply<L::width>(results, weights[key / 16], tiles.v.tile() + 128 * key, L::K::box_bytes);
    end_products();
  }

  // The limits count from the tile's first key.
  __device__ void mask(int last_of_upper, int last_of_lower) {
#pragma unroll
    for (int i = 0; i < keys / 2; ++i) {
      const int key = i / 4 * 8 + threadIdx.x % 4 * 2 + i % 2;
      if (key > (i / 2 % 2 == 0 ? last_of_upper : last_of_lower)) scores[i] = -CUDART_INF_F;
    }
  }

  // Online softmax. With powers of 2, one multiply-add both scales a score and subtracts.
  __device__ void weigh() {
    const float scale = CUDART_L2E_F / sqrtf(L::dim);
    float larger[2] = {maximum[0], maximum[1]};
#pragma unroll
    for (int i = 0; i < keys / 2; ++i) larger[i / 2 % 2] = fmaxf(larger[i / 2 % 2], scores[i]);
#pragma unroll
    for (int query = 0; query < 2; ++query) {
      for (int step = 1; step < 4; step *= 2)
        larger[query] = fmaxf(larger[query], __shfl_xor_sync(0xffffffff, larger[query], step));
      rescale[query] = power_of_2((maximum[query] - larger[query]) * scale);
      maximum[query] = larger[query];
      own_sum[query] *= rescale[query];
    }
#pragma unroll
    for (int i = 0; i < keys / 2; ++i) {
      scores[i] = power_of_2(fmaf(scores[i], scale, -scale * maximum[i / 2 % 2]));
      own_sum[i / 2 % 2] += scores[i];
    }
  }

  __device__ void rescale_results() {
#pragma unroll
    for (int i = 0; i < L::width / 2; ++i) results[i] *= rescale[i / 2 % 2];
    mark_as_changed(results);
  }

  __device__ void take_weights() {
#pragma unroll
    for (int k = 0; k < keys / 16; ++k) {
      const float* const s = &scores[8 * k];
      weights[k] = {as_halves(s[0], s[1]), as_halves(s[2], s[3]), as_halves(s[4], s[5]),
                    as_halves(s[6], s[7])};
    }
  }

  __device__ void store(__half* out, int row, int n) const {
#pragma unroll
    for (int query = 0; query < 2; ++query, row += 8) {
      float sum = own_sum[query];
      for (int step = 1; step < 4; step *= 2) sum += __shfl_xor_sync(0xffffffff, sum, step);
      const float inverse = 1 / sum;
      unsigned* const pairs = reinterpret_cast<unsigned*>(out + row * L::dim) + threadIdx.x % 4;
#pragma unroll
      for (int i = 2 * query; i < L::dim / 2; i += 4) {
        if (row < n) pairs[i / 4 * 4] = as_halves(results[i] * inverse, results[i + 1] * inverse);
      }
    }
  }
};

// Barrier 1 + w lets warpgroup w start its products.
template <class L>
__device__ void wait_for_turn(int warpgroup) {
  if (L::consumers > 1) asm volatile("bar.sync %0, 256;" ::"r"(1 + warpgroup) : "memory");
}

template <class L>
__device__ void pass_turn(int warpgroup) {
  if (L::consumers > 1)
    asm volatile("bar.arrive %0, 256;" ::"r"(1 + (warpgroup + 1) % L::consumers) : "memory");
}

// L is a Layout. Keys are taken from last to first, so that only the first tile needs a mask.
template <class L>
__global__ void __launch_bounds__(L::threads, 1)
    attend_tuned(const __grid_constant__ TensorMap q, const __grid_constant__ TensorMap k,
                 const __grid_constant__ TensorMap v, __half* out, int n, bool is_causal) {
  extern __shared__ __align__(1024) char memory[];
  L tiles(__cvta_generic_to_shared(memory));
  if (threadIdx.x == 0) {
    tiles.q.set_up_barriers(L::consumers);
    tiles.k.set_up_barriers(L::consumers);
    tiles.v.set_up_barriers(L::consumers);
    show_writes_to_tma();
  }
  __syncthreads();

  // Under --causal the last queries have most keys, so their blocks start first.
  const int head = blockIdx.y * n, first_query = (gridDim.x - 1 - blockIdx.x) * L::queries;
  const int last_tile = (is_causal ? first_query : n - 1) / keys * keys;
  const int warp = warp_index(), warpgroup = warp / 4;

  // The producer gives most of its registers to the consumers.
  if (warpgroup == L::consumers) {
    if (L::consumers > 1) asm volatile("setmaxnreg.dec.sync.aligned.u32 24;");
    if (threadIdx.x % 128 == 0) {
      tiles.q.fill(q, head + first_query);
      tiles.k.fill(k, head + last_tile);
      for (int key = last_tile; key >= 0; key -= keys) {
        if (key > 0) tiles.k.fill(k, head + key - keys);
        tiles.v.fill(v, head + key);
      }
    }
  } else {
    if (L::consumers > 1) asm volatile("setmaxnreg.inc.sync.aligned.u32 240;");
    const int row = first_query + 16 * warp + threadIdx.x % 32 / 4;
    if (warpgroup == L::consumers - 1) pass_turn<L>(warpgroup);
    Queries<L> own;
    tiles.q.wait();
    tiles.k.wait();
    own.start_scores(tiles, warpgroup);
    wait_for_products<0>();
    mark_as_changed(own.scores);
    tiles.k.release();
    own.mask((is_causal ? row : n - 1) - last_tile, (is_causal ? row + 8 : n - 1) - last_tile);
    own.weigh();
    own.take_weights();

#pragma unroll 1
    for (int key = last_tile; key > 0; key -= keys) {
      tiles.k.wait();
      wait_for_turn<L>(warpgroup);
      own.start_scores(tiles, warpgroup);
      tiles.v.wait();
      own.start_results(tiles);
      pass_turn<L>(warpgroup);

      wait_for_products<1>();
      mark_as_changed(own.scores);
      tiles.k.release();
      own.weigh();

      wait_for_products<0>();
      mark_as_changed(own.results);
      tiles.v.release();
      own.take_weights();
      own.rescale_results();
    }

    if (warpgroup == 0) wait_for_turn<L>(warpgroup);  // No barrier may be left half passed.
    tiles.v.wait();
    own.start_results(tiles);
    wait_for_products<0>();
    mark_as_changed(own.results);
    own.store(out + size_t{blockIdx.y} * n * L::dim, row, n);
  }
}
