// The input is freed before the last kernel that reads it.
#include <cstdio>

__global__ void fill(int* out) { out[threadIdx.x] = threadIdx.x; }
__global__ void twice(const int* in, int* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

int main() {
  int host[64] = {}, *in, *out;
  cudaMalloc(&in, sizeof(host));
  cudaMalloc(&out, sizeof(host));
  fill<<<1, 64>>>(in);
  cudaFree(in);
  twice<<<1, 64>>>(in, out);  // finding: use-after-free
  cudaMemcpy(host, out, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d\n", host[63]);
  cudaFree(out);
}
