// Asks for more than 48 KiB of dynamic shared memory, and uses all of it.
#include <cstdio>

__global__ void mirror(int* out, int n) {
  extern __shared__ int tile[];
  for (int i = threadIdx.x; i < n; i += blockDim.x) tile[i] = i;
  __syncthreads();
  int sum = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) sum += tile[n - 1 - i];
  out[threadIdx.x] = sum;
}

int main() {
  const int bytes = 96 * 1024;
  int host[256], *device;
  cudaMalloc(&device, sizeof(host));
  cudaError_t status =
      cudaFuncSetAttribute(mirror, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  printf("attribute: %s\n", cudaGetErrorName(status));
  cudaFuncSetCacheConfig(mirror, cudaFuncCachePreferShared);
  mirror<<<1, 256, bytes>>>(device, bytes / sizeof(int));
  printf("launch: %s\n", cudaGetErrorName(cudaGetLastError()));
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d %d\n", host[0], host[255]);
  cudaFree(device);
}
