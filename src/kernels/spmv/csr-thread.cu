// One thread for each row, which needs no atomics. Only the start of each row is stored. But
// neighbouring threads now read a whole row apart. Watch the sectors per request.
__global__ void spmv_by_thread(const unsigned* starts, const unsigned* columns, const float* values,
                               const float* x, float* y, size_t rows) {
  const size_t row = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (unsigned k = starts[row]; k < starts[row + 1]; ++k) sum += values[k] * x[columns[k]];
  y[row] = sum;
}
