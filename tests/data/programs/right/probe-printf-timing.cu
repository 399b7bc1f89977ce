// Which calls make a kernel's printf appear, while the kernel still runs. Once it has ended, the
// driver may also print by itself, at any time.


#include <cstdio>

__global__ void speak(long long cycles) {
  long long start = clock64();
  while (clock64() - start < cycles) continue;
  printf("  kernel\n");
}

__global__ void nothing() {}

template <typename Call>
void around(const char* what, Call call) {
  printf("%s\n", what);
  speak<<<1, 1>>>(2000000);
  printf("  before the call\n");
  call();
  printf("  after the call\n");
  cudaDeviceSynchronize();
}

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  int host = 0, *device, *extra;
  cudaMalloc(&device, sizeof(int));
  cudaEvent_t event;
  cudaEventCreate(&event);
  nothing<<<1, 1>>>();  // Loading a kernel may wait for the device, so do it beforehand.
  speak<<<1, 1>>>(0);
  cudaDeviceSynchronize();

  around("a launch", [] { nothing<<<1, 1>>>(); });
  around("cudaGetLastError", [] { cudaGetLastError(); });
  around("cudaMalloc", [&] { cudaMalloc(&extra, sizeof(int)); });
  around("cudaFree", [&] { cudaFree(extra); });
  around("a copy in", [&] { cudaMemcpy(device, &host, sizeof(int), cudaMemcpyHostToDevice); });
  around("a copy out", [&] { cudaMemcpy(&host, device, sizeof(int), cudaMemcpyDeviceToHost); });
  around("cudaStreamSynchronize", [] { cudaStreamSynchronize(0); });
  around("cudaEventSynchronize", [&] {
    cudaEventRecord(event);
    cudaEventSynchronize(event);
  });
  cudaEventDestroy(event);
  cudaFree(device);
  around("cudaDeviceReset", [] { cudaDeviceReset(); });
}
