// How long an error is remembered, and which of two is.
#include <cstdio>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void nothing() {}

int main() {
  SHOW(cudaGetLastError());
  SHOW(cudaSetDevice(99));
  SHOW(cudaPeekAtLastError());
  SHOW(cudaPeekAtLastError());
  printf("in words: %s\n", cudaGetErrorString(cudaPeekAtLastError()));
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());

  printf("a bad launch, then calls that succeed\n");
  nothing<<<1, 2048>>>();
  SHOW(cudaDeviceSynchronize());
  nothing<<<1, 32>>>();
  SHOW(cudaDeviceSynchronize());
  printf("in words: %s\n", cudaGetErrorString(cudaPeekAtLastError()));
  SHOW(cudaGetLastError());

  printf("two errors in a row\n");
  nothing<<<1, 2048>>>();
  SHOW(cudaSetDevice(-1));
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());

  cudaDeviceProp properties;
  SHOW(cudaGetDeviceProperties(&properties, 99));
  SHOW(cudaGetLastError());
}
