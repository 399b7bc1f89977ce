// On Hopper, the threads no longer load A and B themselves. TMA copies whole tiles into shared
// memory, and wgmma multiplies them directly from there. So the warps are specialised: one starts
// the copies, and the others start the multiplications (see ring.cuh). Watch the GFLOP/s rise and
// the number of instructions fall.
#include "ring.cuh"

// R is a Ring. Each block computes one tile of C.
template <class R>
__global__ void __launch_bounds__(R::threads, 1)
    multiply_wgmma(const __grid_constant__ TensorMap a, const __grid_constant__ TensorMap b,
                   float* c, int n) {
  extern __shared__ __align__(1024) char memory[];
  R ring{unsigned(__cvta_generic_to_shared(memory))};
  if (threadIdx.x == 32) prefetch(a), prefetch(b);
  ring.set_up_barriers();

  const Corner corner{int(blockIdx.y) * R::rows, int(blockIdx.x) * R::cols};
  const int warp = warp_index();
  if (warp < R::consumer_warps) {
    typename R::Sums sums;
    ring.consume(sums, n, warp);
    store_directly(c, n, sums, {corner.row + 16 * warp, corner.col});
  } else if (threadIdx.x % 32 == 0) {
    ring.produce(a, b, corner, n);
  }
}
