// Each block scans only its own section of the array, and writes the section's total. After the
// totals have been scanned too, this kernel adds to each section the sum of all earlier sections.
#pragma once

template <int PerThread>
__global__ void add_offsets(unsigned* out, const unsigned* offsets, size_t n) {
  for (int k = 0; k < PerThread; ++k) {
    const size_t i = (size_t{blockIdx.x} * PerThread + k) * blockDim.x + threadIdx.x;
    if (i < n) out[i] += offsets[blockIdx.x];
  }
}
