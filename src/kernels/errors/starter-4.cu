// gpulab: lab=errors part=4
//
// Program 4 of 5. It should double the numbers 0 to 1999 on the GPU, and print: sum 3998000
// It has one mistake. Try to find it by reading, and then run `gpulab check`.
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void twice(int* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) data[i] *= 2;
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 2000;
  std::vector<int> h_data(n);
  for (int i = 0; i < n; ++i) h_data[i] = i;

  int* d_data;
  cudaMalloc(&d_data, n * sizeof(int));
  cudaMemcpy(d_data, h_data.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  twice<<<(n + 255) / 256, 256>>>(d_data, n);
  cudaMemcpy(h_data.data(), d_data, n * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_data);

  long long sum = 0;
  for (int i = 0; i < n; ++i) sum += h_data[i];
  printf("sum %lld\n", sum);
}
