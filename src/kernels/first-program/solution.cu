// gpulab: lab=first-program
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void make_odd(int* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] = 2 * data[i] + 1;
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 1000;
  std::vector<int> h_data(n);
  for (int i = 0; i < n; ++i) h_data[i] = i;

  int* d_data;
  cudaMalloc(&d_data, n * sizeof(int));
  cudaMemcpy(d_data, h_data.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  make_odd<<<(n + 255) / 256, 256>>>(d_data, n);
  cudaMemcpy(h_data.data(), d_data, n * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_data);

  long long sum = 0;
  for (int i = 0; i < n; ++i) sum += h_data[i];
  printf("first %d last %d sum %lld\n", h_data[0], h_data[n - 1], sum);
}
