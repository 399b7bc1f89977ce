// Devices are counted from 0, so the last one's number is not their count. Nobody checks.
#include <cstdio>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  int count = 0;
  cudaGetDeviceCount(&count);
  cudaSetDevice(count);  // finding: failed-call
  int host[64], *device;
  cudaMalloc(&device, sizeof(host));
  squares<<<1, 64>>>(device);
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d\n", host[63]);
  cudaFree(device);
}
