// The host refills its staging buffer while the last copy may still be reading it.
#include <cstdio>

int main() {
  const int n = 64;
  int *staging, *device, host[2 * n];
  cudaMallocHost(&staging, n * sizeof(int));
  cudaMalloc(&device, sizeof(host));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for (int part = 0; part < 2; part++) {
    for (int i = 0; i < n; i++) staging[i] = part * n + i;  // finding: missing-sync
    cudaMemcpyAsync(device + part * n, staging, n * sizeof(int), cudaMemcpyHostToDevice, stream);
  }
  cudaStreamSynchronize(stream);
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d %d\n", host[1], host[n + 1]);
  cudaStreamDestroy(stream);
  cudaFree(device);
  cudaFreeHost(staging);
}
