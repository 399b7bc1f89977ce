// Asks how many blocks fit on an SM, and launches with the block size that is suggested.
#include <cstdio>

__global__ void fill(int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 3 * i;
}

int main() {
  const int sizes[] = {32, 96, 256, 1024};
  for (int threads : sizes) {
    int plain = 0, with_shared = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&plain, fill, threads, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&with_shared, fill, threads, 32 * 1024);
    printf("%d threads: %d blocks, %d with 32 KiB\n", threads, plain, with_shared);
  }
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, fill);
  printf("at most %d threads, %zu shared bytes\n", attributes.maxThreadsPerBlock,
         attributes.sharedSizeBytes);
  int grid = 0, block = 0;
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, fill);
  printf("suggested block: %d, has a grid: %d\n", block, grid > 0);

  const int n = 1500;
  int *device, last = 0;
  cudaMalloc(&device, n * sizeof(int));
  fill<<<(n + block - 1) / block, block>>>(device, n);
  cudaMemcpy(&last, device + n - 1, sizeof(int), cudaMemcpyDeviceToHost);
  printf("last = %d\n", last);
  cudaFree(device);
}
