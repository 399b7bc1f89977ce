// A tree, climbed and then descended. That is twice the steps, but only two additions an element in
// all, and a block takes two elements a thread. The strides cost bank conflicts.
#include "add_offsets.cuh"

__global__ void scan_blelloch(const unsigned* in, unsigned* out, unsigned* totals, size_t n) {
  extern __shared__ unsigned s[];
  const unsigned t = threadIdx.x, section = 2 * blockDim.x;
  const size_t first = size_t{blockIdx.x} * section;
  for (unsigned k = t; k < section; k += blockDim.x) s[k] = first + k < n ? in[first + k] : 0;

  // Up: the last element of each run of 2, 4, 8... becomes the sum of that run.
  for (unsigned half = 1; half < section; half *= 2) {
    __syncthreads();
    const unsigned right = (t + 1) * 2 * half - 1;
    if (right < section) s[right] += s[right - half];
  }

  if (t == 0) {
    totals[blockIdx.x] = s[section - 1];
    s[section - 1] = 0;
  }

  // Down: a run knows the sum of all before it. Its left half inherits that, and its right half
  // gets the left half's sum on top.
  for (unsigned half = section / 2; half > 0; half /= 2) {
    const unsigned right = (t + 1) * 2 * half - 1;
    if (right < section) {
      const unsigned left_sum = s[right - half];
      s[right - half] = s[right];
      s[right] += left_sum;
    }
    __syncthreads();
  }

  for (unsigned k = t; k < section && first + k < n; k += blockDim.x) out[first + k] = s[k];
}
