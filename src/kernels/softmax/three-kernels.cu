// One kernel for each step: the maximum of each row, the sum of each row, and the result. In the
// first two, one thread reads a whole row, so the threads of a warp are a row apart. Watch the
// sectors per request.
__global__ void row_maximum(const float* in, float* maxima, size_t rows, size_t cols) {
  const size_t row = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float maximum = in[row * cols];
  for (size_t col = 1; col < cols; ++col) maximum = fmaxf(maximum, in[row * cols + col]);
  maxima[row] = maximum;
}

__global__ void row_sum(const float* in, const float* maxima, float* sums, size_t rows,
                        size_t cols) {
  const size_t row = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  const float maximum = maxima[row];
  float sum = 0;
  for (size_t col = 0; col < cols; ++col) sum += expf(in[row * cols + col] - maximum);
  sums[row] = sum;
}

__global__ void normalise(const float* in, const float* maxima, const float* sums, float* out,
                          size_t rows, size_t cols) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < rows * cols) out[i] = expf(in[i] - maxima[i / cols]) / sums[i / cols];
}
