// The host's array is filled, but was never allocated.
#include <cstdio>
#include <cstdlib>

int* host;

__global__ void twice(int* values) { values[threadIdx.x] *= 2; }

int main() {
  const int n = 64;
  for (int i = 0; i < n; i++) host[i] = i;  // finding: crash
  int* device;
  cudaMalloc(&device, n * sizeof(int));
  cudaMemcpy(device, host, n * sizeof(int), cudaMemcpyHostToDevice);
  twice<<<1, n>>>(device);
  cudaMemcpy(host, device, n * sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d\n", host[n - 1]);
  cudaFree(device);
  free(host);
}
