// Each thread moves one element. A warp reads along a row of `in`, which is coalesced. But it
// writes down a column of `out`, so each thread writes to a different sector.

__global__ void transpose_naive(const float* in, float* out, int rows, int cols) {
  const size_t col = blockIdx.x * blockDim.x + threadIdx.x;
  const size_t row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) out[col * rows + row] = in[row * cols + col];
}
