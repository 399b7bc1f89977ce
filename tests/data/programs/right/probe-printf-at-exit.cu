// Whether a kernel's printf appears when the program ends without ever waiting for it.
#include <cstdio>

__global__ void speak() {
  long long start = clock64();
  while (clock64() - start < 2000000) continue;
  printf("kernel\n");
}

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  printf("before the launch\n");
  speak<<<1, 1>>>();
  printf("after the launch: %s\n", cudaGetErrorName(cudaGetLastError()));
}
