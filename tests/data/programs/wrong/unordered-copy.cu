// cudaMemcpy does not wait for a kernel in a non-blocking stream.
#include <cstdio>

__global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  int host[64], *device;
  cudaMalloc(&device, sizeof(host));
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  squares<<<1, 64, 0, stream>>>(device);
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);  // finding: missing-sync
  printf("%d\n", host[63]);
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  cudaFree(device);
}
