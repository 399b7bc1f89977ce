// gpulab: lab=scan block=256
// The same block-wide scan is used for the tiles and for their totals.

// Returns the sum of the values of all earlier threads in the block. Sets `all` to the sum over the
// whole block.
__device__ unsigned sum_before(unsigned value, unsigned& all) {
  __shared__ unsigned of_warp[32];
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  unsigned sum = value;
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    const unsigned earlier = __shfl_up_sync(0xffffffff, sum, distance);
    if (lane >= distance) sum += earlier;
  }
  if (lane == 31) of_warp[warp] = sum;
  __syncthreads();
  all = 0;
  for (unsigned w = 0; w < blockDim.x / 32; ++w) {
    if (w == warp) sum += all;
    all += of_warp[w];
  }
  __syncthreads();
  return sum - value;
}

__global__ void scan_tiles(const unsigned* in, unsigned* out, unsigned* totals, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  unsigned all;
  const unsigned before = sum_before(i < n ? in[i] : 0, all);
  if (i < n) out[i] = before;
  if (threadIdx.x == 0) totals[blockIdx.x] = all;
}

__global__ void scan_totals(unsigned* totals, size_t tiles) {
  unsigned carried = 0, all;
  for (size_t first = 0; first < tiles; first += blockDim.x) {
    const size_t i = first + threadIdx.x;
    const unsigned before = sum_before(i < tiles ? totals[i] : 0, all);
    if (i < tiles) totals[i] = carried + before;
    carried += all;
  }
}

__global__ void add_offsets(const unsigned* totals, unsigned* out, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] += totals[blockIdx.x];
}
