// What cudaMemcpy returns for each direction, right or wrong, between each pair of valid buffers.
#include <cstdio>

int main() {
  const char* places[] = {"host", "device"};
  const char* kinds[] = {"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice", "Default"};
  int host[8] = {}, *device;
  cudaMalloc(&device, sizeof(host));
  cudaMemset(device, 0, sizeof(host));
  int* buffers[] = {host, device};
  for (int from = 0; from < 2; from++) {
    for (int to = 0; to < 2; to++) {
      for (int kind = 0; kind < 5; kind++) {
        cudaError_t status =
            cudaMemcpy(buffers[to] + 4, buffers[from], 4 * sizeof(int), (cudaMemcpyKind)kind);
        printf("%s to %s as %s: %s, then %s\n", places[from], places[to], kinds[kind],
               cudaGetErrorName(status), cudaGetErrorName(cudaGetLastError()));
        cudaDeviceSynchronize();
      }
    }
  }
  cudaError_t status = cudaMemcpy(device, host, sizeof(host), (cudaMemcpyKind)7);
  printf("no such direction: %s, then %s\n", cudaGetErrorName(status),
         cudaGetErrorName(cudaGetLastError()));
  cudaFree(device);
}
