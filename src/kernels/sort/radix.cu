// A radix sort compares nothing. It groups the keys by their lowest 4 bits, then by the next 4, and
// keeps the order within each group. That takes 8 passes for any n. Each pass counts the digits of
// each block, scans the counts, and scatters the keys. Watch the sectors loaded.
constexpr unsigned digit_bits = 4, digits = 1 << digit_bits;

// counts has a row for each digit and a column for each block, so its scan is in the order of the
// output.
__global__ void count_digits(const unsigned* in, unsigned* counts, unsigned n, unsigned shift) {
  __shared__ unsigned of_block[digits];
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < digits) of_block[threadIdx.x] = 0;
  __syncthreads();
  if (i < n) atomicAdd(&of_block[(in[i] >> shift) % digits], 1);
  __syncthreads();
  if (threadIdx.x < digits) counts[threadIdx.x * gridDim.x + blockIdx.x] = of_block[threadIdx.x];
}

// A key goes after those with the same digit in earlier blocks, earlier warps and earlier lanes.
__global__ void scatter_keys(const unsigned* in, const unsigned* starts, unsigned* out, unsigned n,
                             unsigned shift) {
  __shared__ unsigned of_warp[32][digits];
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const unsigned key = i < n ? in[i] : ~0u, digit = (key >> shift) % digits;

  const unsigned same_digit = __match_any_sync(0xffffffff, digit);
  unsigned before = __popc(same_digit & ((1u << lane) - 1));
  if (lane < digits) of_warp[warp][lane] = 0;
  __syncwarp();
  if (before == 0) of_warp[warp][digit] = __popc(same_digit);
  __syncthreads();

  for (unsigned earlier = 0; earlier < warp; ++earlier) before += of_warp[earlier][digit];
  if (i < n) out[starts[digit * gridDim.x + blockIdx.x] + before] = key;
}
