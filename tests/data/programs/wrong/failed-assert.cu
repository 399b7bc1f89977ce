// The input breaks what the kernel asserts of it.
#include <cassert>
#include <cstdio>

__global__ void roots(float* values) {
  float x = values[threadIdx.x];
  assert(x >= 0);  // finding: assert
  values[threadIdx.x] = sqrtf(x);
}

int main() {
  float host[32], *device;
  int* later = nullptr;
  for (int i = 0; i < 32; i++) host[i] = 30 - i;
  cudaMalloc(&device, sizeof(host));
  cudaMemcpy(device, host, sizeof(host), cudaMemcpyHostToDevice);
  roots<<<1, 32>>>(device);
  printf("wait: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  printf("last error: %s\n", cudaGetErrorName(cudaGetLastError()));
  printf("last error again: %s\n", cudaGetErrorName(cudaGetLastError()));
  printf("later cudaMalloc: %s\n", cudaGetErrorName(cudaMalloc(&later, sizeof(int))));
  cudaFree(later);
  cudaFree(device);
}
