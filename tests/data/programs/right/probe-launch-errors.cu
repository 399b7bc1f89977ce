// What each kind of bad launch returns. None of them runs, and none spoils later launches.
#include <cstdio>

__device__ int runs;

__global__ void plain() { atomicAdd(&runs, 1); }
__global__ void __launch_bounds__(128) bounded() { atomicAdd(&runs, 1); }

void show(const char* what) { printf("%s: %s\n", what, cudaGetErrorName(cudaGetLastError())); }

int main() {
  plain<<<1, 2048>>>();
  show("2048 threads");
  plain<<<1, dim3(64, 32)>>>();
  show("64 x 32 threads");
  plain<<<1, dim3(1, 1, 65)>>>();
  show("block.z of 65");
  plain<<<1, 0>>>();
  show("no threads");
  plain<<<0, 32>>>();
  show("no blocks");
  plain<<<dim3(1, 65536), 1>>>();
  show("grid.y of 65536");
  plain<<<dim3(1, 1, 65536), 1>>>();
  show("grid.z of 65536");
  plain<<<1, 32, 48 * 1024 + 1>>>();
  show("over 48 KiB of shared memory");
  cudaFuncSetAttribute(plain, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20);
  show("asking for 1 MiB of shared memory");
  bounded<<<1, 256>>>();
  show("over the launch bounds");
  cudaError_t status = cudaLaunchCooperativeKernel((void*)plain, 10000, 1024, nullptr);
  printf("cooperative launch returns %s\n", cudaGetErrorName(status));
  show("cooperative launch too large");
  bounded<<<1, 128, 48 * 1024>>>();
  show("at the limits");
  int host = 0;
  cudaMemcpyFromSymbol(&host, runs, sizeof(int));
  printf("threads that ran: %d\n", host);
}
