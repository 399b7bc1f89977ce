// Adds up the partial products of the slices of k. The order is fixed, so every run gives exactly
// the same result, unlike with atomics. The x index selects a quad (four floats) of C, and the
// slices are divided among the threads along y.
#include "../common/overlap.cuh"
#include "../common/quads.cuh"

constexpr int adders = 256;

__global__ void add_slices(const float* products, float* c, int count, int slices) {
  __shared__ float4 sums[adders];
  const int first = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
  wait_for_last_kernel();

  float4 sum{};
#pragma unroll 4
  for (int slice = threadIdx.y; slice < slices; slice += blockDim.y)
    add(sum, load_quad(products, slices, count, slice, first));
  sums[threadIdx.y * blockDim.x + threadIdx.x] = sum;
  __syncthreads();

  if (threadIdx.y != 0) return;
  for (int y = 1; y < blockDim.y; ++y) add(sum, sums[y * blockDim.x + threadIdx.x]);
  store_quad(c, 1, count, 0, first, sum);
}
