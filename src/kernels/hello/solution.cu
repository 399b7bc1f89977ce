// gpulab: lab=hello
#include <cstdio>

__global__ void say_index() {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  printf("block %d thread %d index %d\n", blockIdx.x, threadIdx.x, index);
}

int main() {
  say_index<<<3, 2>>>();
  cudaDeviceSynchronize();
}
