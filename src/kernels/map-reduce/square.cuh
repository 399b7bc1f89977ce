#pragma once

// A map: each result depends on only one element, so no thread waits for another.
__global__ void square(const float* in, float* squares, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) squares[i] = in[i] * in[i];
}
