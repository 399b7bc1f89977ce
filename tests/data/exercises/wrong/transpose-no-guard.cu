// gpulab: lab=transpose
// cause: missing-guard
__global__ void transpose(const float* in, float* out, int rows, int cols) {
  int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  out[col * rows + row] = in[row * cols + col];
}
