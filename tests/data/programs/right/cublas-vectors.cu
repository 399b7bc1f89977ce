// cuBLAS's axpy, dot and gemv, with strides and a transpose.
#include <cublas_v2.h>

#include <cstdio>

void show(const char* name, const float* device) {
  float host[6];
  cublasGetVector(6, sizeof(float), device, 1, host, 1);
  printf("%s:", name);
  for (float value : host) printf(" %g", value);
  printf("\n");
}

int main() {
  const float x[6] = {1, 2, 3, 4, 5, 6}, y[6] = {6, -5, 4, -3, 2, -1};
  float a[24];  // 4 rows and 6 columns, by columns.
  for (int i = 0; i < 24; i++) a[i] = i % 5 - 2;
  float *d_x, *d_y, *d_a;
  cudaMalloc(&d_x, sizeof(x));
  cudaMalloc(&d_y, sizeof(y));
  cudaMalloc(&d_a, sizeof(a));
  cublasHandle_t handle;
  printf("create: %d\n", (int)cublasCreate(&handle));
  cublasSetVector(6, sizeof(float), x, 1, d_x, 1);
  cublasSetVector(6, sizeof(float), y, 1, d_y, 1);
  cublasSetMatrix(4, 6, sizeof(float), a, 4, d_a, 4);

  const float two = 2, half = 0.5f, zero = 0;
  cublasSaxpy(handle, 6, &two, d_x, 1, d_y, 1);
  show("axpy", d_y);
  cublasSaxpy(handle, 3, &half, d_x, 1, d_y, 2);
  show("strided axpy", d_y);
  float dot = 0;
  cublasSdot(handle, 6, d_x, 1, d_y, 1, &dot);
  printf("dot: %g\n", dot);
  cublasSgemv(handle, CUBLAS_OP_N, 4, 6, &two, d_a, 4, d_x, 1, &half, d_y, 1);
  show("gemv", d_y);
  cublasSgemv(handle, CUBLAS_OP_T, 4, 6, &half, d_a, 4, d_x, 1, &zero, d_y, 1);
  show("transposed gemv", d_y);
  cublasDestroy(handle);
  cudaFree(d_x);
  cudaFree(d_y);
  cudaFree(d_a);
}
