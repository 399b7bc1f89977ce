// In the previous variant, the tensor cores are idle between two tiles of C. Now each block
// computes many tiles, so it loads the next tile's inputs while TMA stores the previous tile's
// sums. The host chooses the tile size so that few SMs are idle during the last round of tiles.
#include "ring.cuh"

// Each consumer warp has two boxes in shared memory, which it uses to write out its sums.
constexpr int box_rows = 16, box_cols = 32, box_bytes = 4 * box_rows * box_cols;

template <class R>
constexpr int boxes_bytes = R::consumer_warps * 2 * box_bytes;

// The warp fills one box while TMA empties the other, so it need not wait for global memory.
template <int Count>
__device__ void store(const TensorMap& c, int /*n*/, const float (&sums)[Count], Corner corner,
                      unsigned boxes) {
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int left = 0; left < 2 * Count; left += box_cols) {
    const unsigned box = boxes + left / box_cols % 2 * box_bytes;
    left == 0 ? wait_for_boxes<0>() : wait_for_boxes<1>();
    for (int col = 0; col < box_cols; col += 8) {
      const float* const four = &sums[(left + col) / 2];
      put_pair(box, lane / 4, col + lane % 4 * 2, four[0], four[1]);
      put_pair(box, lane / 4 + 8, col + lane % 4 * 2, four[2], four[3]);
    }
    store_box(c, corner.row, corner.col + left, box);
  }
}

// Used when the rows of C are not aligned to 16 bytes, which TMA requires.
template <int Count>
__device__ void store(float* c, int n, const float (&sums)[Count], Corner corner,
                      unsigned /*boxes*/) {
  store_directly(c, n, sums, corner);
}

// Tiles are ordered down a band of rows of C first, and then across. Tiles that are computed at the
// same time then share their inputs in L2.
template <class R>
__device__ Corner corner_of(int tile, int down, int across) {
  constexpr int band = 16;
  const int first = tile / (band * across) * band, height = min(band, down - first);
  const int within = tile % (band * across);
  return {(first + within % height) * R::rows, within / height * R::cols};
}

// R is a Ring, and Output is a TensorMap or a pointer.
template <class R, class Output>
__global__ void __launch_bounds__(R::threads, 1)
    multiply_tuned(const __grid_constant__ TensorMap a, const __grid_constant__ TensorMap b,
                   const __grid_constant__ Output c, int n) {
  extern __shared__ __align__(1024) char memory[];
  const unsigned boxes = __cvta_generic_to_shared(memory);
  R ring{boxes + boxes_bytes<R>};
  if (threadIdx.x == 32) prefetch(a), prefetch(b);
  if constexpr (sizeof c == sizeof(TensorMap)) {
    if (threadIdx.x == 64) prefetch(c);
  }
  ring.set_up_barriers();

  const int warp = warp_index();
  const int down = (n - 1) / R::rows + 1, across = (n - 1) / R::cols + 1;
  for (int tile = blockIdx.x; tile < down * across; tile += gridDim.x) {
    const Corner corner = corner_of<R>(tile, down, across);
    if (warp < R::consumer_warps) {
      typename R::Sums sums;
      ring.consume(sums, n, warp);
      store(c, n, sums, {corner.row + box_rows * warp, corner.col}, boxes + warp * 2 * box_bytes);
    } else if (threadIdx.x % 32 == 0) {
      ring.produce(a, b, corner, n);
    }
  }
  wait_for_boxes<0>();
}
