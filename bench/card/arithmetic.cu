// How much arithmetic an SM does in a cycle.
#include <cuda_fp16.h>
#include <mma.h>

#include "measuring.cuh"

constexpr int steps = 2048, chains = 4, block = 512, blocks_an_sm = 8;

template <class T>
__global__ void multiply_add(T* out, T factor) {
  T x[chains];
  for (int k = 0; k < chains; ++k) x[k] = out[threadIdx.x + k];
#pragma unroll 16
  for (int step = 0; step < steps; ++step) {
    for (T& each : x) each = each * factor + factor;
  }
  for (int k = 0; k < chains; ++k) out[threadIdx.x + k] = x[k];
}

__global__ void multiply_tiles(float* out, float value) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> sums[chains];
  fill_fragment(a, value);
  fill_fragment(b, value);
  for (int k = 0; k < chains; ++k) fill_fragment(sums[k], value + k);
  for (int step = 0; step < steps; ++step) {
    for (auto& sum : sums) mma_sync(sum, a, b, sum);
  }
  for (int k = 0; k < chains; ++k) store_matrix_sync(out + 256 * k, sums[k], 16, mem_row_major);
}

template <class T>
double lanes_of(void (*kernel)(T*, T), T value) {
  T* const out = zeros<T>(MiB);
  const double cycles = cycles_in(device_us([&] { kernel<<<blocks_an_sm * sm_count(), block>>>(out, value); }));
  return 1.0 * blocks_an_sm * block * steps * chains / cycles;
}

int main() {
  show("fp64_lanes", lanes_of(multiply_add<double>, 0.5));
  show("fp16_lanes", lanes_of(multiply_add<__half2>, __floats2half2_rn(0.5f, 0.5f)));
  show("tensor_fmas", lanes_of(multiply_tiles, 0.f) * 16 * 16 * 16 / 32);
}
