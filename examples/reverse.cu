// Reverses each group of 256 numbers, through shared memory. It has a mistake.
#include <cstdio>

__global__ void reverse(int* data) {
  __shared__ int tile[256];
  int t = threadIdx.x;
  int i = blockIdx.x * 256 + t;
  tile[t] = data[i];
  data[i] = tile[255 - t];
}

int main() {
  const int n = 1 << 20;
  int* data;
  cudaMallocManaged(&data, n * sizeof(int));
  for (int i = 0; i < n; ++i) data[i] = i;
  reverse<<<n / 256, 256>>>(data);
  cudaDeviceSynchronize();
  printf("data[0] is %d\n", data[0]);
  cudaFree(data);
}
