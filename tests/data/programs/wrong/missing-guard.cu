// The grid is rounded up, and the threads past the array's end are not stopped.
#include <cstdio>

__global__ void fill(int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = i;  // finding: out-of-bounds
}

int main() {
  const int n = 1000;
  int host[n] = {}, *device;
  cudaMalloc(&device, sizeof(host));
  fill<<<(n + 255) / 256, 256>>>(device);
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d\n", host[n - 1]);
  cudaFree(device);
}
