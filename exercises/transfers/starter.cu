// gpulab: lab=transfers
//
// This program adds 1 to every element, four times. It is correct, but it spends almost all its
// time on copies. Make fewer copies, and make each one faster. It must print the same sum.
//
// `gpulab exec transfers.cu` shows its timeline, and `gpulab check` checks it. Add --hint for help.
#include <cstdio>
#include <cstdlib>

__global__ void add_one(float* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] += 1;
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 262144;
  const size_t bytes = n * sizeof(float);
  float* h_data = static_cast<float*>(malloc(bytes));
  for (int i = 0; i < n; ++i) h_data[i] = i % 10;
  float* d_data;
  cudaMalloc(&d_data, bytes);

  for (int step = 0; step < 4; ++step) {
    cudaMemcpy(d_data, h_data, bytes, cudaMemcpyHostToDevice);
    add_one<<<(n + 255) / 256, 256>>>(d_data, n);
    cudaMemcpy(h_data, d_data, bytes, cudaMemcpyDeviceToHost);
  }

  double sum = 0;
  for (int i = 0; i < n; ++i) sum += h_data[i];
  printf("sum %.0f\n", sum);
  cudaFree(d_data);
  free(h_data);
}
