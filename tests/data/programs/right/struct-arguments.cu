// Template kernels take structs by value: with pointers, padding and arrays, and as functors.
#include <cstdio>

template <typename T>
struct Span {
  T* data;
  int size;
};

struct Table {
  char sign;
  double scale;
  short entries[5];
  __device__ double operator()(int i) const {
    return (sign == '-' ? -scale : scale) * entries[i % 5];
  }
};

struct Square {
  __device__ int operator()(int i) const { return i * i; }
};

template <int Stride, typename T, typename Function>
__global__ void generate(bool reversed, Span<T> out, Function function) {
  int i = threadIdx.x;
  if (i < out.size) out.data[reversed ? out.size - 1 - i : i] = function(i * Stride);
}

template <int Stride, typename T, typename Function>
void run(bool reversed, Function function) {
  T host[6];
  Span<T> span = {nullptr, 6};
  cudaMalloc(&span.data, sizeof(host));
  generate<Stride><<<1, 32>>>(reversed, span, function);
  cudaMemcpy(host, span.data, sizeof(host), cudaMemcpyDeviceToHost);
  for (T value : host) printf(" %g", (double)value);
  printf("\n");
  cudaFree(span.data);
}

int main() {
  run<1, int>(false, Square());
  run<3, long long>(true, Square());
  run<2, float>(false, Table{'-', 0.25, {1, 2, 3, 5, 8}});
  run<1, double>(true, Table{'+', 1.5, {9, 7, 5, 3, 1}});
}
