// gpulab: lab=vector-add block=128
#include <cstdio>
#include <vector>

namespace mine {
__host__ __device__ float plus(float x, float y) { return x + y; }

__global__ void vecAdd(float* A, float* B, float* C, int N) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < N) C[i] = plus(A[i], B[i]);
}
}  // namespace mine

int main() {
  float* p;
  cudaMalloc(&p, 3 * 4);
  mine::vecAdd<<<1, 128>>>(p, p + 1, p + 2, 1);
  std::printf("%d\n", cudaDeviceSynchronize());
}
