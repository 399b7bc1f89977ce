#include <unistd.h>

#include <cstdio>
#include <cstdlib>

__global__ void square(float* out, float x) { *out = x * x; }

int main(int, char** arguments) {
  float* on_device;
  float result;
  cudaMalloc(&on_device, sizeof result);
  square<<<1, 1>>>(on_device, atof(arguments[1]));
  cudaMemcpy(&result, on_device, sizeof result, cudaMemcpyDeviceToHost);
  printf("square = %f\n", result);
  cudaFree(on_device);
}
