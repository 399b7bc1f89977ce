// The copy is given the number of elements, so only a quarter of them arrive.
#include <cstdio>

__global__ void twice(const float* in, float* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

int main() {
  const int n = 256;
  float host[n], *in, *out;
  for (int i = 0; i < n; i++) host[i] = i;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemcpy(in, host, n, cudaMemcpyHostToDevice);  // finding: uninitialized-read
  twice<<<1, n>>>(in, out);
  cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%g %g\n", host[1], host[n - 1]);
  cudaFree(in);
  cudaFree(out);
}
