// There is one sum for each block, but one for each thread is copied back.
#include <cstdio>

__global__ void block_sums(int* sums) { atomicAdd(&sums[blockIdx.x], threadIdx.x); }

int main() {
  const int blocks = 4, threads = 64, n = blocks * threads;
  int host[n] = {}, *sums;
  cudaMalloc(&sums, blocks * sizeof(int));
  cudaMemset(sums, 0, blocks * sizeof(int));
  block_sums<<<blocks, threads>>>(sums);
  cudaMemcpy(host, sums, n * sizeof(int), cudaMemcpyDeviceToHost);  // finding: out-of-bounds
  printf("%d\n", host[0]);
  cudaFree(sums);
}
