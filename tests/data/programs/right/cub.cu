// CUB's scan within a block, then its reduction over the device.
#include <cstdio>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_reduce.cuh>

const int threads = 128, blocks = 5, n = threads * blocks;

__global__ void scan(int* out) {
  using Scan = cub::BlockScan<int, threads>;
  __shared__ Scan::TempStorage storage;
  int i = blockIdx.x * threads + threadIdx.x, before;
  Scan(storage).ExclusiveSum(i % 7, before);
  out[i] = before;
}

int main() {
  int *values, *total;
  cudaMalloc(&values, n * sizeof(int));
  cudaMalloc(&total, sizeof(int));
  scan<<<blocks, threads>>>(values);
  void* scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceReduce::Sum(scratch, bytes, values, total, n);
  cudaMalloc(&scratch, bytes);
  cub::DeviceReduce::Sum(scratch, bytes, values, total, n);
  int last = 0, sum = 0;
  cudaMemcpy(&last, values + n - 1, sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(&sum, total, sizeof(int), cudaMemcpyDeviceToHost);
  printf("last = %d, sum = %d\n", last, sum);
  cudaFree(scratch);
  cudaFree(total);
  cudaFree(values);
}
