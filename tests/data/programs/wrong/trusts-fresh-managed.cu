// Counts into managed memory that was never set to zero.
#include <cstdio>

__global__ void count(int* total) {
  atomicAdd(total, 1);  // finding: uninitialized-read
}

int main() {
  int* total;
  cudaMallocManaged(&total, sizeof(int));
  count<<<2, 32>>>(total);
  cudaDeviceSynchronize();
  printf("%d\n", *total);
  cudaFree(total);
}
