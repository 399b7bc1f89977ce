// gpulab: lab=streams
#include <cstdio>
#include <cstdlib>

__global__ void add_one(float* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] += 1;
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 2097152;
  const size_t bytes = n * sizeof(float);
  float* h_data;
  cudaMallocHost(&h_data, bytes);
  for (int i = 0; i < n; ++i) h_data[i] = i % 10;
  float* d_data;
  cudaMalloc(&d_data, bytes);

  constexpr int chunks = 4;
  const int chunk = (n + chunks - 1) / chunks;
  cudaStream_t streams[chunks];
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  for (int first = 0; first < n; first += chunk) {
    const int count = min(chunk, n - first);
    const size_t size = count * sizeof(float);
    cudaStream_t stream = streams[first / chunk];
    cudaMemcpyAsync(d_data + first, h_data + first, size, cudaMemcpyHostToDevice, stream);
    add_one<<<(count + 255) / 256, 256, 0, stream>>>(d_data + first, count);
    cudaMemcpyAsync(h_data + first, d_data + first, size, cudaMemcpyDeviceToHost, stream);
  }
  cudaDeviceSynchronize();
  for (cudaStream_t stream : streams) cudaStreamDestroy(stream);

  double sum = 0;
  for (int i = 0; i < n; ++i) sum += h_data[i];
  printf("sum %.0f\n", sum);
  cudaFree(d_data);
  cudaFreeHost(h_data);
}
