// Each thread adds one pair of elements. The grid is rounded up to whole blocks, so the last block
// may have threads with no element. The bounds check stops them from accessing memory past the end.

__global__ void add_naive(const float* a, const float* b, float* sum, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}
