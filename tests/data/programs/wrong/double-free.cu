// A helper frees the buffer, and so does its caller.
#include <cstdio>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

void print_and_free(int* device) {
  int host[64];
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d\n", host[63]);
  cudaFree(device);
}

int main() {
  int* device;
  cudaMalloc(&device, 64 * sizeof(int));
  squares<<<1, 64>>>(device);
  print_and_free(device);
  cudaFree(device);  // finding: use-after-free
}
