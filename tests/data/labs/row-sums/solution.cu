// gpulab: lab=row-sums block=64
#include <cstdio>

__global__ void row_sums(const float* matrix, float* sums, int rows, int cols) {
  float sum = 0;
  for (int c = threadIdx.x; c < cols; c += blockDim.x) sum += matrix[size_t(blockIdx.x) * cols + c];
  atomicAdd(&sums[blockIdx.x], sum);
}
