// gpulab: lab=spmv block=256 tile=16
// Half a warp for each row, since a row has about 16 non-zeros.

__global__ void spmv(const unsigned* starts, const unsigned* columns, const float* values,
                     const float* x, float* y, size_t rows) {
  const size_t row = size_t{blockIdx.x} * 16 + threadIdx.x / 16;
  const unsigned place = threadIdx.x % 16;
  float sum = 0;
  if (row < rows) {
    for (unsigned k = starts[row] + place; k < starts[row + 1]; k += 16)
      sum += values[k] * x[columns[k]];
  }
  for (int distance = 8; distance > 0; distance /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, distance);
  if (row < rows && place == 0) y[row] = sum;
}
