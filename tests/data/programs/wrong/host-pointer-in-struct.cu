// The struct is copied to the device, but the array that it points to is not.
#include <cstdio>
#include <cstdlib>

struct Vector {
  int size;
  float* data;
};

__global__ void twice(Vector* v) {
  if (threadIdx.x < v->size) v->data[threadIdx.x] *= 2;
}

int main() {
  Vector host = {50, (float*)malloc(50 * sizeof(float))}, *device;
  int* later = nullptr;
  for (int i = 0; i < host.size; i++) host.data[i] = i;
  cudaMalloc(&device, sizeof(Vector));
  cudaMemcpy(device, &host, sizeof(Vector), cudaMemcpyHostToDevice);
  twice<<<1, 64>>>(device);  // finding: host-pointer
  printf("wait: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  printf("last error: %s\n", cudaGetErrorName(cudaGetLastError()));
  printf("last error again: %s\n", cudaGetErrorName(cudaGetLastError()));
  printf("later cudaMalloc: %s\n", cudaGetErrorName(cudaMalloc(&later, sizeof(int))));
  cudaFree(later);
  cudaFree(device);
  free(host.data);
}
