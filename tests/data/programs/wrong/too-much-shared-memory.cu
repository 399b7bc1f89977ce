// The launch wants 64 KiB of shared memory without having asked for it, and nobody checks.
#include <cstdio>

__global__ void reverse(int* values, int n) {
  extern __shared__ int tile[];
  for (int i = threadIdx.x; i < n; i += blockDim.x) tile[i] = values[i];
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += blockDim.x) values[i] = tile[n - 1 - i];
}

int main() {
  const int n = 16384;
  int host[n], *device;
  for (int i = 0; i < n; i++) host[i] = i;
  cudaMalloc(&device, sizeof(host));
  cudaMemcpy(device, host, sizeof(host), cudaMemcpyHostToDevice);
  reverse<<<1, 256, n * sizeof(int)>>>(device, n);  // finding: failed-call
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d\n", host[0]);
  cudaFree(device);
}
