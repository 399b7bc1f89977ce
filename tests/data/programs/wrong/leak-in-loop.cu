// Each round allocates a scratch buffer, and none frees it.
#include <cstdio>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }
__global__ void sum(const int* in, int* total) { atomicAdd(total, in[threadIdx.x]); }

int main() {
  int host = 0, *total;
  cudaMalloc(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  for (int round = 0; round < 3; round++) {
    int* scratch;
    cudaMalloc(&scratch, 64 * sizeof(int));  // finding: leak
    squares<<<1, 64>>>(scratch);
    sum<<<1, 64>>>(scratch, total);
  }
  cudaMemcpy(&host, total, sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d\n", host);
  cudaFree(total);
}
