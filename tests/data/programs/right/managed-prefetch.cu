// Managed memory goes back and forth, with advice and prefetches.
#include <cstdio>

__global__ void saxpy(int n, float a, const float* x, float* y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    y[i] += a * x[i];
  }
}

int main() {
  const int n = 3000;
  const size_t bytes = n * sizeof(float);
  float *x, *y;
  cudaMallocManaged(&x, bytes);
  cudaMallocManaged(&y, bytes);
  for (int i = 0; i < n; i++) {
    x[i] = i % 17;
    y[i] = 1;
  }
  cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0}, cpu = {cudaMemLocationTypeHost, 0};
  printf("%s\n", cudaGetErrorName(cudaMemAdvise(x, bytes, cudaMemAdviseSetReadMostly, gpu)));
  printf("%s\n", cudaGetErrorName(cudaMemAdvise(y, bytes, cudaMemAdviseSetPreferredLocation, gpu)));
  for (int round = 0; round < 2; round++) {
    printf("%s\n", cudaGetErrorName(cudaMemPrefetchAsync(y, bytes, gpu, 0)));
    saxpy<<<4, 128>>>(n, 0.5f, x, y);
    printf("%s\n", cudaGetErrorName(cudaMemPrefetchAsync(y, bytes, cpu, 0)));
    cudaDeviceSynchronize();
    double sum = 0;
    for (int i = 0; i < n; i++) sum += y[i];
    printf("round %d: %.1f\n", round, sum);
    y[0] += 1000;
  }
  cudaFree(x);
  cudaFree(y);
}
