// One thread for each row again, but the data have a new layout. Every row is padded with zeros to
// the same width, and the first non-zeros of all rows come first. So the threads of a warp read
// neighbouring addresses, and all of them are active. Watch both columns.
__global__ void spmv_ell(const unsigned* columns, const float* values, const float* x, float* y,
                         size_t rows, unsigned width) {
  const size_t row = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (size_t k = row; k < rows * width; k += rows) sum += values[k] * x[columns[k]];
  y[row] = sum;
}
