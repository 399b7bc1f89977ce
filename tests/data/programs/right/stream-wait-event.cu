// Two streams each fill a buffer, and an event lets one of them use both.
#include <cstdio>

__global__ void fill(int* out, int step) { out[threadIdx.x] = threadIdx.x * step; }
__global__ void add(int* a, const int* b) { a[threadIdx.x] += b[threadIdx.x]; }

int main() {
  const int n = 128;
  int *a, *b, host[n];
  cudaMalloc(&a, sizeof(host));
  cudaMalloc(&b, sizeof(host));
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEvent_t filled;
  cudaEventCreateWithFlags(&filled, cudaEventDisableTiming);
  fill<<<1, n, 0, first>>>(a, 2);
  fill<<<1, n, 0, second>>>(b, 5);
  cudaEventRecord(filled, second);
  cudaStreamWaitEvent(first, filled);
  add<<<1, n, 0, first>>>(a, b);
  cudaMemcpyAsync(host, a, sizeof(host), cudaMemcpyDeviceToHost, first);
  cudaStreamSynchronize(first);
  printf("%d %d %d\n", host[1], host[64], host[127]);
  cudaEventDestroy(filled);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
  cudaFree(a);
  cudaFree(b);
}
