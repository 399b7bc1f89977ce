// gpulab: lab=transpose
// cause: rows-for-columns
__global__ void transpose(const float* in, float* out, int rows, int cols) {
  int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) out[col * cols + row] = in[row * cols + col];
}
