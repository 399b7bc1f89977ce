// Non-blocking streams with priorities, waited for by polling.
#include <cstdio>

__global__ void count(int* total, int step) { atomicAdd(total, step); }

int main() {
  int least = 0, greatest = 0;
  cudaDeviceGetStreamPriorityRange(&least, &greatest);
  printf("priorities from %d to %d\n", least, greatest);
  cudaStream_t streams[3];
  cudaStreamCreateWithFlags(&streams[0], cudaStreamNonBlocking);
  cudaStreamCreateWithPriority(&streams[1], cudaStreamNonBlocking, greatest);
  cudaStreamCreateWithPriority(&streams[2], cudaStreamDefault, -100);  // Clamped to the range.
  int *device, *host;
  cudaMalloc(&device, 3 * sizeof(int));
  cudaMallocHost(&host, 3 * sizeof(int));
  for (int i = 0; i < 3; i++) {
    cudaMemsetAsync(device + i, 0, sizeof(int), streams[i]);
    count<<<2, 64, 0, streams[i]>>>(device + i, i + 1);
    cudaMemcpyAsync(host + i, device + i, sizeof(int), cudaMemcpyDeviceToHost, streams[i]);
  }
  for (int i = 0; i < 3; i++) {
    while (cudaStreamQuery(streams[i]) == cudaErrorNotReady) continue;
    int priority = 1;
    unsigned flags = 9;
    cudaStreamGetPriority(streams[i], &priority);
    cudaStreamGetFlags(streams[i], &flags);
    printf("stream %d: priority %d, flags %u, total %d\n", i, priority, flags, host[i]);
    cudaStreamDestroy(streams[i]);
  }
  cudaFreeHost(host);
  cudaFree(device);
}
