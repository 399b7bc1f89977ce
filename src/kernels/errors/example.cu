#include <cstdio>
#include <cstdlib>

// Stops the program, with the line and the cause, if a CUDA call fails.
#define CHECK(call) check_cuda(call, __LINE__)
void check_cuda(cudaError_t error, int line) {
  if (error == cudaSuccess) return;
  fprintf(stderr, "line %d: %s\n", line, cudaGetErrorString(error));
  exit(1);
}

__global__ void count(int* total) { atomicAdd(total, 1); }

int main() {
  int* d_total;
  CHECK(cudaMalloc(&d_total, sizeof(int)));
  CHECK(cudaMemset(d_total, 0, sizeof(int)));

  // Wrong on purpose: a block can have at most 1024 threads.
  count<<<1, 2048>>>(d_total);
  printf("1 block of 2048: %s\n", cudaGetErrorString(cudaGetLastError()));

  count<<<8, 256>>>(d_total);
  CHECK(cudaGetLastError());       // Could the kernel start?
  CHECK(cudaDeviceSynchronize());  // Did it run to its end?

  int total;
  CHECK(cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost));
  printf("8 blocks of 256: %d threads ran\n", total);
  CHECK(cudaFree(d_total));
}
