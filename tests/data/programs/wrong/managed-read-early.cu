// The host reads managed memory without waiting for the kernel that writes it.
#include <cstdio>

__global__ void twice(int* values) { values[threadIdx.x] *= 2; }

int main() {
  const int n = 64;
  int* values;
  cudaMallocManaged(&values, n * sizeof(int));
  for (int i = 0; i < n; i++) values[i] = i;
  twice<<<1, n>>>(values);
  int last = values[n - 1];  // finding: missing-sync
  printf("%d\n", last);
  cudaFree(values);
}
