// gpulab: lab=convolution
__global__ void convolve(const float* in, const float* weights, float* out, int cols, int rows) {
  int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;
  float sum = 0;
  for (int j = 0; j < 7; ++j) {
    for (int i = 0; i < 7; ++i)
      sum += weights[j * 7 + i] *
             in[min(max(row + j - 3, 0), rows - 1) * cols + min(max(col + i - 3, 0), cols - 1)];
  }
  out[row * cols + col] = sum;
}
