// cuBLAS's gemm and geam with each transpose, in floats and in doubles.
#include <cublas_v2.h>

#include <cstdio>

const int m = 3, n = 2, k = 4, ld = 5, size = ld * ld;  // Each matrix is a corner of a 5 x 5 one.

template <typename T>
__global__ void fill(T* out, int period) {
  out[threadIdx.x] = (int)threadIdx.x % period - 2;
}

template <typename T>
void show(const char* name, const T* device) {
  T host[m * n];
  cublasGetMatrix(m, n, sizeof(T), device, ld, host, m);
  printf("%s:", name);
  for (T value : host) printf(" %g", value);
  printf("\n");
}

int main() {
  float* floats;
  double* doubles;
  cudaMalloc(&floats, 3 * size * sizeof(float));
  cudaMalloc(&doubles, 3 * size * sizeof(double));
  fill<<<1, 3 * size>>>(floats, 7);
  fill<<<1, 2 * size>>>(doubles, 11);  // With beta = 0, the third matrix is never read.
  float *a = floats, *b = a + size, *c = b + size;
  cublasHandle_t handle;
  cublasCreate(&handle);
  const float alpha = 2, beta = 0.5f;
  const cublasOperation_t operations[] = {CUBLAS_OP_N, CUBLAS_OP_T};
  for (cublasOperation_t op_a : operations) {
    for (cublasOperation_t op_b : operations) {
      printf("transposes %d %d\n", (int)op_a, (int)op_b);
      cublasSgemm(handle, op_a, op_b, m, n, k, &alpha, a, ld, b, ld, &beta, c, ld);
      show("gemm", c);
      cublasSgeam(handle, op_a, op_b, m, n, &alpha, a, ld, &beta, b, ld, c, ld);
      show("geam", c);
    }
  }
  const double one = 1, zero = 0;
  cublasDgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &one, doubles, ld, doubles + size, ld,
              &zero, doubles + 2 * size, ld);
  show("dgemm", doubles + 2 * size);
  cublasDestroy(handle);
  cudaFree(floats);
  cudaFree(doubles);
}
