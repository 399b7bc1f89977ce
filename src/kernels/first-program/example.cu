#include <cstdio>
#include <vector>

__global__ void square(float* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] = data[i] * data[i];
}

int main() {
  const int n = 1000;
  const size_t bytes = n * sizeof(float);
  std::vector<float> h_data(n);
  for (int i = 0; i < n; ++i) h_data[i] = i;

  // 1. Allocate device memory.
  float* d_data;
  cudaMalloc(&d_data, bytes);

  // 2. Copy the input to the device.
  cudaMemcpy(d_data, h_data.data(), bytes, cudaMemcpyHostToDevice);

  // 3. Launch enough blocks for n threads.
  const int block = 256;
  const int grid = (n + block - 1) / block;
  square<<<grid, block>>>(d_data, n);

  // 4. Copy the result back. This waits for the kernel.
  cudaMemcpy(h_data.data(), d_data, bytes, cudaMemcpyDeviceToHost);

  // 5. Free the device memory.
  cudaFree(d_data);

  printf("3 squared is %.0f, and 999 squared is %.0f\n", h_data[3], h_data[999]);
}
