// gpulab: lab=vector-add
// cause: rounding
#include <cuda_fp16.h>
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = __half2float(__float2half(a[i] + b[i]));
}
