// Managed memory is freed before the host reads the result from it.
#include <cstdio>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  int* values;
  cudaMallocManaged(&values, 64 * sizeof(int));
  squares<<<1, 64>>>(values);
  cudaDeviceSynchronize();
  cudaFree(values);
  int last = values[63];  // finding: use-after-free
  printf("%d\n", last);
}
