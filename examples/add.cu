// Adds two vectors on the GPU. It has one mistake: try `gpulab exec examples/add.cu`.
#include <cstdio>
#include <vector>

__global__ void add(const float* a, float* b, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) b[i] += a[i];
}

int main() {
  const int n = 1 << 20;
  const size_t bytes = n * sizeof(float);
  std::vector<float> a(n, 1), b(n, 2);
  float *d_a, *d_b;
  cudaMalloc(&d_a, bytes);
  cudaMalloc(&d_b, bytes);
  cudaMemcpy(d_a, a.data(), n, cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b.data(), bytes, cudaMemcpyHostToDevice);
  add<<<n / 256, 256>>>(d_a, d_b, n);
  cudaMemcpy(b.data(), d_b, bytes, cudaMemcpyDeviceToHost);
  printf("first %g, last %g\n", b.front(), b.back());
  cudaFree(d_a);
  cudaFree(d_b);
}
