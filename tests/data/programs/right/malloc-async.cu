// Scratch buffers are allocated and freed in stream order, with no wait in between.
#include <cstdio>

__global__ void fill(int* out, int step) { out[threadIdx.x] = threadIdx.x * step; }
__global__ void sum(const int* in, int* total) { atomicAdd(total, in[threadIdx.x]); }

int main() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  int *total, host = 0;
  cudaMallocAsync(&total, sizeof(int), stream);
  cudaMemsetAsync(total, 0, sizeof(int), stream);
  for (int round = 1; round <= 3; round++) {
    int n = 64 * round, *scratch;
    cudaMallocAsync(&scratch, n * sizeof(int), stream);
    fill<<<1, n, 0, stream>>>(scratch, round);
    sum<<<1, n, 0, stream>>>(scratch, total);
    cudaFreeAsync(scratch, stream);
  }
  cudaMemcpyAsync(&host, total, sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaFreeAsync(total, stream);
  cudaError_t status = cudaStreamSynchronize(stream);
  printf("%s, total = %d\n", cudaGetErrorName(status), host);
  cudaStreamDestroy(stream);
}
