// A tile of two warps, a group that is passed to a function, and a bulk copy into shared memory.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
#include <cuda/barrier>

namespace cg = cooperative_groups;

__device__ __noinline__ void wait_for(cg::thread_group group) { group.sync(); }

__global__ void sum_halves(const int* in, int* out) {
  __shared__ __align__(16) int staged[128];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> arrived;
  const auto block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&arrived, 128);
  wait_for(block);
  cuda::memcpy_async(block, staged, in, cuda::aligned_size_t<16>(sizeof staged), arrived);
  arrived.arrive_and_wait();

  const auto tile = cg::tiled_partition<64>(block);
  const int sum = cg::reduce(tile, staged[127 - threadIdx.x], cg::plus<int>());
  if (tile.thread_rank() == 0) out[tile.meta_group_rank()] = sum;
}

int main() {
  int* numbers;
  cudaMallocManaged(&numbers, 130 * sizeof(int));
  for (int i = 0; i < 128; i++) numbers[i] = i * i;
  sum_halves<<<1, 128>>>(numbers, numbers + 128);
  cudaDeviceSynchronize();
  printf("%d %d\n", numbers[128], numbers[129]);
  cudaFree(numbers);
}
