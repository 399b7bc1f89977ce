// The kernel is given the host's array instead of the device's copy.
#include <cstdio>
#include <cstdlib>

__global__ void twice(int* values) { values[threadIdx.x] *= 2; }

int main() {
  const int n = 64;
  int *host = (int*)malloc(n * sizeof(int)), *device, *later = nullptr;
  for (int i = 0; i < n; i++) host[i] = i;
  cudaMalloc(&device, n * sizeof(int));
  cudaMemcpy(device, host, n * sizeof(int), cudaMemcpyHostToDevice);
  twice<<<1, n>>>(host);  // finding: host-pointer
  printf("wait: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  printf("last error: %s\n", cudaGetErrorName(cudaGetLastError()));
  printf("last error again: %s\n", cudaGetErrorName(cudaGetLastError()));
  printf("later cudaMalloc: %s\n", cudaGetErrorName(cudaMalloc(&later, sizeof(int))));
  cudaFree(later);
  cudaFree(device);
  free(host);
}
