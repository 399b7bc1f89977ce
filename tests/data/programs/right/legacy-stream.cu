// The legacy default stream waits for blocking streams, and they wait for it.
#include <cstdio>

__global__ void append(int* numbers, int digit) {
  numbers[threadIdx.x] = numbers[threadIdx.x] * 10 + digit;
}

int main() {
  int host[32], *device;
  cudaMalloc(&device, sizeof(host));
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaMemset(device, 0, sizeof(host));
  append<<<1, 32, 0, first>>>(device, 1);
  append<<<1, 32>>>(device, 2);
  append<<<1, 32, 0, second>>>(device, 3);
  append<<<1, 32, 0, cudaStreamLegacy>>>(device, 4);
  append<<<1, 32, 0, first>>>(device, 5);
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d %d\n", host[0], host[31]);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
  cudaFree(device);
}
