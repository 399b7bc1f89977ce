// This scan goes up a tree and then down it. That takes twice as many steps as Hillis-Steele, but
// only two additions per element in total. Each thread handles two elements. The strided accesses
// cause bank conflicts.
#include "add_offsets.cuh"

__global__ void scan_blelloch(const unsigned* in, unsigned* out, unsigned* totals, size_t n) {
  extern __shared__ unsigned s[];
  const unsigned t = threadIdx.x, section = 2 * blockDim.x;
  const size_t first = size_t{blockIdx.x} * section;
  for (unsigned k = t; k < section; k += blockDim.x) s[k] = first + k < n ? in[first + k] : 0;

  // Up-sweep: the last element of each group of 2, 4, 8... becomes the sum of that group.
  for (unsigned half = 1; half < section; half *= 2) {
    __syncthreads();
    const unsigned right = (t + 1) * 2 * half - 1;
    if (right < section) s[right] += s[right - half];
  }

  if (t == 0) {
    totals[blockIdx.x] = s[section - 1];
    s[section - 1] = 0;
  }

  // Down-sweep: each group holds the sum of all elements before it. Its left half gets that sum,
  // and its right half gets that sum plus the sum of the left half.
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
