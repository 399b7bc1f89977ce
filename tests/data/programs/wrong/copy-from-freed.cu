// The result is freed before it is copied back.
#include <cstdio>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  int host[64] = {}, *device;
  cudaMalloc(&device, sizeof(host));
  squares<<<1, 64>>>(device);
  cudaDeviceSynchronize();
  cudaFree(device);
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);  // finding: use-after-free
  printf("%d\n", host[63]);
}
