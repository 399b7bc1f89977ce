// A reduction in shared memory has no barrier between its steps.
#include <cstdio>

__global__ void sum(int* total) {
  __shared__ int partial[256];
  int i = threadIdx.x;
  partial[i] = i;
  __syncthreads();
  for (int step = blockDim.x / 2; step > 0; step /= 2) {
    if (i < step) partial[i] += partial[i + step];  // finding: shared-race
  }
  if (i == 0) *total = partial[0];
}

int main() {
  int host = 0, *total;
  cudaMalloc(&total, sizeof(int));
  sum<<<1, 256>>>(total);
  cudaMemcpy(&host, total, sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d\n", host);
  cudaFree(total);
}
