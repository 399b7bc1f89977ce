#include <cstdio>

// A kernel. Every thread runs this function once, on the GPU.
__global__ void hello() { printf("Hello from thread %d of block %d\n", threadIdx.x, blockIdx.x); }

int main() {
  hello<<<2, 4>>>();        // Launch 2 blocks of 4 threads.
  cudaDeviceSynchronize();  // Wait until the GPU has finished.
  printf("Hello from the host\n");
}
