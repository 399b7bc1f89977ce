// __constant__ and __device__ variables, reached by symbol and by address.
#include <cstdio>

__constant__ int coefficients[4] = {1, 1, 1, 1};
__device__ int results[32];
__device__ int calls = 100;

__global__ void polynomial() {
  int x = threadIdx.x, y = 0;
  for (int i = 0; i < 4; i++) y = y * x + coefficients[i];
  results[x] = y;
  atomicAdd(&calls, 1);
}

__global__ void negate(int* values) { values[threadIdx.x] = -values[threadIdx.x]; }

int main() {
  int host[32];
  polynomial<<<1, 32>>>();
  cudaMemcpyFromSymbol(host, results, sizeof(host));
  printf("as initialised: %d %d\n", host[2], host[31]);

  const int middle[2] = {5, -3};
  cudaMemcpyToSymbol(coefficients, middle, sizeof(middle), sizeof(int));
  polynomial<<<1, 32>>>();
  int* address;
  size_t size = 0;
  cudaGetSymbolAddress((void**)&address, results);
  cudaGetSymbolSize(&size, results);
  negate<<<1, 32>>>(address);
  cudaMemcpy(host, address, size, cudaMemcpyDeviceToHost);
  printf("changed: %d %d, in %zu bytes\n", host[2], host[31], size);

  cudaMemcpyFromSymbol(&host[0], results, sizeof(int), 10 * sizeof(int));
  cudaMemcpyFromSymbol(&host[1], calls, sizeof(int));
  printf("results[10] = %d, calls = %d\n", host[0], host[1]);
}
