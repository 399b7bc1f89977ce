// gpulab: lab=bank-conflicts block=128

constexpr int block = 128;

// One unused word after every 32 moves each row of the array on by one bank.
__device__ int padded(int k) { return k + k / 32; }

__global__ void sum_eights(const unsigned* in, unsigned* sums, size_t n) {
  __shared__ unsigned staged[block * 8 + block * 8 / 32];
  const size_t first = size_t{blockIdx.x} * block * 8;
  for (int k = threadIdx.x; k < block * 8; k += block) {
    if (first + k < n * 8) staged[padded(k)] = in[first + k];
  }
  __syncthreads();

  const size_t i = size_t{blockIdx.x} * block + threadIdx.x;
  if (i >= n) return;
  unsigned sum = 0;
  for (int k = 0; k < 8; ++k) sum += staged[padded(threadIdx.x * 8 + k)];
  sums[i] = sum;
}
