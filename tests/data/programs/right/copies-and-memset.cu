// Copies and fills of parts of buffers, in every direction, named and inferred.
#include <cstdio>

void show(const char* name, const int* values) {
  printf("%s:", name);
  for (int i = 0; i < 16; i++) printf(" %x", values[i]);
  printf("\n");
}

int main() {
  int in[16], out[16];
  for (int i = 0; i < 16; i++) in[i] = 0x100 + i;
  int *a, *b;
  cudaMalloc(&a, sizeof(in));
  cudaMalloc(&b, sizeof(in));
  cudaMemset(a, 0, sizeof(in));
  cudaMemset(b, 1, sizeof(in));        // Fills bytes, so each int is 0x01010101.
  cudaMemset((char*)b + 1, 0x1ab, 5);  // Only the value's low byte counts.
  cudaMemcpy(a + 4, in + 2, 8 * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(b + 10, a + 6, 4 * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemcpy(out, b, sizeof(out), cudaMemcpyDeviceToHost);
  show("named", out);

  cudaMemcpy(a, in + 14, 2 * sizeof(int), cudaMemcpyDefault);
  cudaMemcpy(a + 13, b, 3 * sizeof(int), cudaMemcpyDefault);
  cudaMemcpy(out, a, sizeof(out), cudaMemcpyDefault);
  cudaMemcpy(out + 2, in, sizeof(int), cudaMemcpyDefault);
  cudaMemcpy(out + 3, in + 1, sizeof(int), cudaMemcpyHostToHost);
  show("inferred", out);
  printf("no bytes: %s\n", cudaGetErrorName(cudaMemcpy(a, in, 0, cudaMemcpyHostToDevice)));
  cudaFree(a);
  cudaFree(b);
}
