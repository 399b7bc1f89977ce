// One block is asked to hold the whole array, and nobody checks the launch.
#include <cstdio>

__global__ void twice(int* values) { values[threadIdx.x] *= 2; }

int main() {
  const int n = 2048;
  int host[n], *device;
  for (int i = 0; i < n; i++) host[i] = i;
  cudaMalloc(&device, sizeof(host));
  cudaMemcpy(device, host, sizeof(host), cudaMemcpyHostToDevice);
  twice<<<1, n>>>(device);  // finding: failed-call
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d\n", host[n - 1]);
  cudaFree(device);
}
