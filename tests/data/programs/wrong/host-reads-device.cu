// The result is read through the device's pointer, with no copy.
#include <cstdio>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  int* device;
  cudaMalloc(&device, 64 * sizeof(int));
  squares<<<1, 64>>>(device);
  cudaDeviceSynchronize();
  int last = device[63];  // finding: device-pointer
  printf("%d\n", last);
  cudaFree(device);
}
