// A kernel works in host memory: one buffer allocated as mapped, one registered afterwards.
#include <cstdio>
#include <cstdlib>

__global__ void accumulate(const int* in, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] += 2 * in[i];
}

int main() {
  const int n = 1024;
  const size_t bytes = n * sizeof(int);
  cudaSetDeviceFlags(cudaDeviceMapHost);
  int *mapped, *registered = (int*)aligned_alloc(4096, bytes);
  cudaHostAlloc(&mapped, bytes, cudaHostAllocMapped);
  for (int i = 0; i < n; i++) {
    mapped[i] = i;
    registered[i] = 7;
  }
  cudaError_t status = cudaHostRegister(registered, bytes, cudaHostRegisterMapped);
  printf("register: %s\n", cudaGetErrorName(status));
  int *in, *out;
  cudaHostGetDevicePointer(&in, mapped, 0);
  cudaHostGetDevicePointer(&out, registered, 0);
  accumulate<<<n / 256, 256>>>(in, out);
  accumulate<<<n / 256, 256>>>(out, mapped);  // Pinned memory needs no device pointer.
  cudaDeviceSynchronize();
  printf("%d %d, %d %d\n", registered[1], registered[n - 1], mapped[1], mapped[n - 1]);
  printf("unregister: %s\n", cudaGetErrorName(cudaHostUnregister(registered)));
  free(registered);
  cudaFreeHost(mapped);
}
