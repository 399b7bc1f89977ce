// Four streams each copy, change and copy back their own part of one pinned buffer.
#include <cstdio>

__global__ void scale(int* values, int factor) {
  values[blockIdx.x * blockDim.x + threadIdx.x] *= factor;
}

int main() {
  const int parts = 4, part = 384, n = parts * part;
  int *host, *device;
  cudaHostAlloc(&host, n * sizeof(int), cudaHostAllocDefault);
  cudaMalloc(&device, n * sizeof(int));
  cudaStream_t streams[parts];
  for (int s = 0; s < parts; s++) {
    cudaStreamCreate(&streams[s]);
    int *h = host + s * part, *d = device + s * part;
    for (int i = 0; i < part; i++) h[i] = s + i;  // While earlier parts are on their way.
    cudaMemcpyAsync(d, h, part * sizeof(int), cudaMemcpyHostToDevice, streams[s]);
    scale<<<part / 128, 128, 0, streams[s]>>>(d, s + 2);
    cudaMemcpyAsync(h, d, part * sizeof(int), cudaMemcpyDeviceToHost, streams[s]);
  }
  for (int s = 0; s < parts; s++) {
    cudaStreamSynchronize(streams[s]);
    int sum = 0;
    for (int i = 0; i < part; i++) sum += host[s * part + i];
    printf("part %d: %d\n", s, sum);
    cudaStreamDestroy(streams[s]);
  }
  cudaFree(device);
  cudaFreeHost(host);
}
