// gpulab: lab=bank-conflicts block=128
//
// This kernel sets sums[i] to the sum of in[8 * i] to in[8 * i + 7], for each i below n. It loads
// through shared memory, so its global accesses are coalesced. It is correct, but it has bank
// conflicts. Remove them, and keep the accesses coalesced.
//
// `gpulab check` checks it; add --hint for help. `gpulab profile bank-conflicts.cu` shows each
// line's counters.

constexpr int block = 128;

__global__ void sum_eights(const unsigned* in, unsigned* sums, size_t n) {
  __shared__ unsigned staged[block * 8];
  const size_t first = size_t{blockIdx.x} * block * 8;
  for (int k = threadIdx.x; k < block * 8; k += block) {
    if (first + k < n * 8) staged[k] = in[first + k];
  }
  __syncthreads();

  const size_t i = size_t{blockIdx.x} * block + threadIdx.x;
  if (i >= n) return;
  unsigned sum = 0;
  for (int k = 0; k < 8; ++k) sum += staged[threadIdx.x * 8 + k];
  sums[i] = sum;
}
