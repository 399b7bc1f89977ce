// A size that is in bytes already is multiplied by the element's size again.
#include <cstdio>

int main() {
  const int n = 100;
  const size_t bytes = n * sizeof(int);
  int host[n], *device;
  for (int i = 0; i < n; i++) host[i] = i;
  cudaMalloc(&device, bytes);
  cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
  cudaMemset(device, 0, bytes * sizeof(int));  // finding: out-of-bounds
  cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
  printf("%d\n", host[n - 1]);
  cudaFree(device);
}
