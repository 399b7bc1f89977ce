// gpulab: lab=hello
//
// Launch 3 blocks of 2 threads. Each thread prints one line, with its block, its number in that
// block, and its index in the whole grid. For example, the last thread prints:
//
//   block 2 thread 1 index 5
//
// `gpulab exec hello.cu` runs your program, and `gpulab check` checks it. Add --hint for help.
#include <cstdio>

__global__ void say_index() {
  // 1. Compute this thread's index, and print the line.
}

int main() {
  // 2. Launch the kernel.
  // 3. Wait for the GPU.
}
