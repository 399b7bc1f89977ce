// Each host thread's default stream is its own, and takes turns with the legacy stream.
#include <cstdio>
#include <thread>

__global__ void append(int* numbers, int digit) {
  numbers[threadIdx.x] = numbers[threadIdx.x] * 10 + digit;
}

int main() {
  int host[32], *device;
  cudaMalloc(&device, sizeof(host));
  cudaMemsetAsync(device, 0, sizeof(host), cudaStreamPerThread);
  append<<<1, 32, 0, cudaStreamPerThread>>>(device, 1);
  append<<<1, 32, 0, cudaStreamLegacy>>>(device, 2);
  append<<<1, 32, 0, cudaStreamPerThread>>>(device, 3);
  cudaEvent_t ready;
  cudaEventCreateWithFlags(&ready, cudaEventDisableTiming);
  cudaEventRecord(ready, cudaStreamPerThread);
  std::thread other([=] {
    cudaStreamWaitEvent(cudaStreamPerThread, ready);
    append<<<1, 32, 0, cudaStreamPerThread>>>(device, 4);
    cudaStreamSynchronize(cudaStreamPerThread);
  });
  other.join();
  cudaMemcpyAsync(host, device, sizeof(host), cudaMemcpyDeviceToHost, cudaStreamPerThread);
  cudaStreamSynchronize(cudaStreamPerThread);
  printf("%d %d\n", host[0], host[31]);
  cudaEventDestroy(ready);
  cudaFree(device);
}
