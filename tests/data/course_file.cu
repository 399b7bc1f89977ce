// A file as a course hands it out: host code, templates and overloads, and kernels that go wrong.
#include <cassert>
#include <cstdio>
#include <iostream>
#include <vector>

typedef float* Floats;
__constant__ float weights[2] = {10, 20};

namespace demo {
template <class T, int Step>
__global__ void __launch_bounds__(128) count(T* __restrict__ out, unsigned n) {
  if (threadIdx.x < n) out[threadIdx.x] += Step * threadIdx.x;
}
}  // namespace demo

extern "C" __global__ void reverse(const float in[], Floats out, float scale) {
  extern __shared__ float s[];
  s[threadIdx.x] = in[threadIdx.x] * scale + weights[threadIdx.x % 2];
  __syncthreads();
  out[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
  if (threadIdx.x == 0) printf("hello from block %d\n", blockIdx.x);
}

__global__ void fill(int* out) { *out = 1; }
__global__ void fill(double* out) { *out = 2; }

__global__ void crash(float* out) { out[size_t{1} << 36] = 1; }
__global__ void insist(int n) { assert(n > 0); }
__global__ void hang(volatile int* flag) { while (*flag == 0) continue; }
__global__ void sample(float* out, cudaTextureObject_t texture) { *out = tex1Dfetch<float>(texture, 0); }

int main() {
  std::vector<int> unused(4);
  demo::count<int, 1><<<1, 32>>>(nullptr, 0);
  std::cout << "main is never run\n";
}
