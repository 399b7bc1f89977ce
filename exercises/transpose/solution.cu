// gpulab: lab=transpose block=32x8 tile=32
// The block reads and writes global memory by rows, and transposes the tile in shared memory. One
// extra column of padding spreads each column of the tile over all 32 banks.

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[32][33];
  const int left = blockIdx.x * 32, top = blockIdx.y * 32, x = threadIdx.x;
  for (int y = threadIdx.y; y < 32; y += blockDim.y) {
    if (top + y < rows && left + x < cols) tile[y][x] = in[size_t(top + y) * cols + left + x];
  }
  __syncthreads();
  for (int y = threadIdx.y; y < 32; y += blockDim.y) {
    if (left + y < cols && top + x < rows) out[size_t(left + y) * rows + top + x] = tile[x][y];
  }
}
