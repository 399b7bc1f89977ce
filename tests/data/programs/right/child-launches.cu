// Kernels launch kernels: a child, a recursion, and a tail launch that sees what they all wrote.
#include <cstdio>

const int n = 64;

__global__ void add_index(int* values) { values[threadIdx.x] += threadIdx.x; }

__global__ void split(int* values, int count, int path) {
  if (count <= 16) {
    for (int i = 0; i < count; i++) values[i] += 100 * path;
    return;
  }
  split<<<1, 1, 0, cudaStreamFireAndForget>>>(values, count / 2, 2 * path);
  split<<<1, 1, 0, cudaStreamFireAndForget>>>(values + count / 2, count / 2, 2 * path + 1);
}

__global__ void report(const int* values) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += values[i];
  printf("the tail sees %d\n", sum);
}

__global__ void parent(int* values) {
  values[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x == 0) {
    add_index<<<1, n>>>(values);
    split<<<1, 1>>>(values, n, 1);
    report<<<1, 1, 0, cudaStreamTailLaunch>>>(values);
  }
}

int main() {
  int host[n], *device;
  cudaMalloc(&device, sizeof(host));
  parent<<<1, n>>>(device);
  cudaError_t status = cudaDeviceSynchronize();
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%s: %d %d %d %d\n", cudaGetErrorName(status), host[0], host[16], host[32], host[63]);
  cudaFree(device);
}
