// A kernel in one stream reads what a kernel in another writes, with no event between them.
#include <cstdio>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }
__global__ void twice(const int* in, int* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

int main() {
  int host[64], *middle, *out;
  cudaMalloc(&middle, sizeof(host));
  cudaMalloc(&out, sizeof(host));
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  squares<<<1, 64, 0, first>>>(middle);
  twice<<<1, 64, 0, second>>>(middle, out);  // finding: missing-sync
  cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d\n", host[63]);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
  cudaFree(middle);
  cudaFree(out);
}
