// Times a kernel with events, and waits for it by polling.
#include <cstdio>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  const int n = 256;
  int *device, *host;
  cudaMalloc(&device, n * sizeof(int));
  cudaMallocHost(&host, n * sizeof(int));
  cudaEvent_t start, stop, copied;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventCreateWithFlags(&copied, cudaEventDisableTiming);
  cudaEventRecord(start);
  squares<<<1, n>>>(device);
  cudaEventRecord(stop);
  cudaMemcpyAsync(host, device, n * sizeof(int), cudaMemcpyDeviceToHost);
  cudaEventRecord(copied);
  while (cudaEventQuery(copied) == cudaErrorNotReady) continue;
  int sum = 0;
  for (int i = 0; i < n; i++) sum += host[i];
  printf("sum = %d\n", sum);
  cudaEventSynchronize(stop);
  float ms = -1;
  cudaError_t status = cudaEventElapsedTime(&ms, start, stop);
  printf("%s, time is not negative: %d\n", cudaGetErrorName(status), ms >= 0);
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  cudaEventDestroy(copied);
  cudaFreeHost(host);
  cudaFree(device);
}
