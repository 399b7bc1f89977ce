#include <cstdio>
#include <cstdlib>

// Every CUDA call returns an error code. This stops the program at the first that fails.
#define CHECK(call) check_cuda(call, __LINE__)
void check_cuda(cudaError_t error, int line) {
  if (error == cudaSuccess) return;
  fprintf(stderr, "line %d: %s\n", line, cudaGetErrorString(error));
  exit(1);
}

long long random_below(long long limit) { return rand() % limit; }
float random_between(float low, float high) { return low + (high - low) * rand() / RAND_MAX; }

template <class T>
void print_first(const char* name, const T* values, size_t count) {
  printf("%s:", name);
  for (size_t i = 0; i < count && i < 5; ++i) printf(" %g", static_cast<double>(values[i]));
  printf(count > 5 ? " ...\n" : "\n");
}
