// The properties and attributes that all cards of compute capability 9.0 share.
#include <cstdio>

#define SHOW(name) printf("%s = %d\n", #name, attribute(name))

int attribute(cudaDeviceAttr which) {
  int value = -1;
  cudaDeviceGetAttribute(&value, which, 0);
  return value;
}

int main() {
  int count = 0, device = -1;
  cudaGetDeviceCount(&count);
  cudaSetDevice(0);
  cudaGetDevice(&device);
  printf("has a device: %d, current: %d\n", count > 0, device);
  cudaDeviceProp p;
  cudaGetDeviceProperties(&p, device);
  printf("capability %d.%d, warp %d\n", p.major, p.minor, p.warpSize);
  printf("threads: %d a block, %d an SM\n", p.maxThreadsPerBlock, p.maxThreadsPerMultiProcessor);
  printf("block %d %d %d\n", p.maxThreadsDim[0], p.maxThreadsDim[1], p.maxThreadsDim[2]);
  printf("grid %d %d %d\n", p.maxGridSize[0], p.maxGridSize[1], p.maxGridSize[2]);
  printf("shared: %zu a block, %zu on request, %zu an SM\n", p.sharedMemPerBlock,
         p.sharedMemPerBlockOptin, p.sharedMemPerMultiprocessor);
  printf("registers %d, constant memory %zu\n", p.regsPerBlock, p.totalConstMem);
  printf("unified %d, managed %d, mapped %d\n", p.unifiedAddressing, p.managedMemory,
         p.canMapHostMemory);
  printf("SM counts agree: %d\n",
         p.multiProcessorCount == attribute(cudaDevAttrMultiProcessorCount));
  SHOW(cudaDevAttrComputeCapabilityMajor);
  SHOW(cudaDevAttrWarpSize);
  SHOW(cudaDevAttrMaxThreadsPerBlock);
  SHOW(cudaDevAttrMaxBlocksPerMultiprocessor);
  SHOW(cudaDevAttrMaxRegistersPerMultiprocessor);
  SHOW(cudaDevAttrConcurrentKernels);
  SHOW(cudaDevAttrCooperativeLaunch);
  SHOW(cudaDevAttrMemoryPoolsSupported);
  SHOW(cudaDevAttrTextureAlignment);
  size_t available = 0, total = 0;
  cudaMemGetInfo(&available, &total);
  printf("memory is plausible: %d\n", available > 0 && available <= total);
}
