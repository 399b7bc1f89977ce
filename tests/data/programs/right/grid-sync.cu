// A scan across blocks in one kernel, with grid-wide barriers between its steps.
#include <cooperative_groups.h>

#include <cstdio>

__global__ void scan(int* values, int n) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  int i = grid.thread_rank();
  values[i] = i % 10;
  for (int step = 1; step < n; step *= 2) {
    grid.sync();
    int before = i >= step ? values[i - step] : 0;
    grid.sync();
    values[i] += before;
  }
}

int main() {
  const int blocks = 6, threads = 64;
  int n = blocks * threads, host[blocks * threads], *device;
  cudaMalloc(&device, sizeof(host));
  void* arguments[] = {&device, &n};
  cudaError_t status = cudaLaunchCooperativeKernel((void*)scan, blocks, threads, arguments);
  printf("launch: %s\n", cudaGetErrorName(status));
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", host[63], host[200], host[n - 1]);
  cudaFree(device);
}
