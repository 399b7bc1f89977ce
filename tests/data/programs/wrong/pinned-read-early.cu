// The host reads the target of an asynchronous copy before it waits for the stream.
#include <cstdio>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  const int n = 64;
  int *host, *device;
  cudaMallocHost(&host, n * sizeof(int));
  cudaMalloc(&device, n * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  squares<<<1, n, 0, stream>>>(device);
  cudaMemcpyAsync(host, device, n * sizeof(int), cudaMemcpyDeviceToHost, stream);
  int last = host[n - 1];  // finding: missing-sync
  cudaStreamSynchronize(stream);
  printf("%d\n", last);
  cudaStreamDestroy(stream);
  cudaFree(device);
  cudaFreeHost(host);
}
