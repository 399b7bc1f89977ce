// Device memory is given to free instead of cudaFree.
#include <cstdio>
#include <cstdlib>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  int host[64], *device;
  cudaMalloc(&device, sizeof(host));
  squares<<<1, 64>>>(device);
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d\n", host[63]);
  free(device);  // finding: device-pointer
}
