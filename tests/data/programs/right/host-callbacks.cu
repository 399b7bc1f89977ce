// Host functions take their turn in a stream, between copies and kernels.
#include <cstdio>

const int n = 64;

__global__ void triple(int* values) { values[threadIdx.x] *= 3; }

void CUDART_CB produce(void* data) {
  for (int i = 0; i < n; i++) ((int*)data)[i] = i;
  printf("produced\n");
}

void CUDART_CB consume(cudaStream_t, cudaError_t status, void* data) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += ((int*)data)[i];
  printf("consumed: status %d, sum %d\n", (int)status, sum);
}

int main() {
  int *host, *device;
  cudaMallocHost(&host, n * sizeof(int));
  cudaMalloc(&device, n * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaLaunchHostFunc(stream, produce, host);
  cudaMemcpyAsync(device, host, n * sizeof(int), cudaMemcpyHostToDevice, stream);
  triple<<<1, n, 0, stream>>>(device);
  cudaMemcpyAsync(host, device, n * sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaStreamAddCallback(stream, consume, host, 0);
  cudaStreamSynchronize(stream);
  printf("last = %d\n", host[n - 1]);
  cudaStreamDestroy(stream);
  cudaFree(device);
  cudaFreeHost(host);
}
