// A merge sort needs only one pass each time that the sorted runs double in length. Merging seems
// serial, but a binary search tells each thread where its own part of the output starts in both
// runs. Watch the sectors loaded for each pass, and the number of passes.
constexpr unsigned per_thread = 8;

// Makes the first runs, in registers.
__global__ void sort_short_runs(const unsigned* in, unsigned* out, unsigned n) {
  const unsigned first = (blockIdx.x * blockDim.x + threadIdx.x) * per_thread;
  unsigned keys[per_thread];
  for (unsigned k = 0; k < per_thread; ++k) keys[k] = first + k < n ? in[first + k] : ~0u;
#pragma unroll
  for (unsigned round = 0; round < per_thread; ++round) {
#pragma unroll
    for (unsigned k = round % 2; k + 1 < per_thread; k += 2) {
      const unsigned smaller = min(keys[k], keys[k + 1]);
      keys[k + 1] = max(keys[k], keys[k + 1]);
      keys[k] = smaller;
    }
  }
  for (unsigned k = 0; k < per_thread; ++k) {
    if (first + k < n) out[first + k] = keys[k];
  }
}

// How many of the first `count` keys of the merged output come from a.
__device__ unsigned taken_from_a(const unsigned* a, unsigned a_size, const unsigned* b,
                                 unsigned b_size, unsigned count) {
  unsigned low = count > b_size ? count - b_size : 0, high = min(count, a_size);
  while (low < high) {
    const unsigned middle = (low + high) / 2;
    if (a[middle] <= b[count - 1 - middle]) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// Merges each pair of sorted runs of `run` keys.
__global__ void merge_runs(const unsigned* in, unsigned* out, unsigned n, unsigned run) {
  const unsigned first = (blockIdx.x * blockDim.x + threadIdx.x) * per_thread;
  if (first >= n) return;
  const unsigned start = first - first % (2 * run);
  const unsigned a_size = min(run, n - start), b_size = min(run, n - start - a_size);
  const unsigned *a = in + start, *b = a + a_size;

  unsigned i = taken_from_a(a, a_size, b, b_size, first - start), j = first - start - i;
  for (unsigned k = first; k < min(first + per_thread, n); ++k) {
    const bool takes_a = j == b_size || (i < a_size && a[i] <= b[j]);
    out[k] = takes_a ? a[i++] : b[j++];
  }
}
