// gpulab: lab=convolution block=32x8
// The block loads its pixels, the border around them (the halo) and the weights into shared memory
// once.

constexpr int radius = 3, side = 2 * radius + 1;

__global__ void convolve(const float* in, const float* weights, float* out, int cols, int rows) {
  constexpr int wide = 32 + 2 * radius, high = 8 + 2 * radius;
  __shared__ float tile[high * wide], filter[side * side];
  const int left = blockIdx.x * 32, top = blockIdx.y * 8, thread = threadIdx.y * 32 + threadIdx.x;
  for (int k = thread; k < high * wide; k += 256) {
    const int x = min(max(left + k % wide - radius, 0), cols - 1);
    const int y = min(max(top + k / wide - radius, 0), rows - 1);
    tile[k] = in[size_t(y) * cols + x];
  }
  if (thread < side * side) filter[thread] = weights[thread];
  __syncthreads();

  const int x = left + threadIdx.x, y = top + threadIdx.y;
  if (x >= cols || y >= rows) return;
  float sum = 0;
  for (int j = 0; j < side; ++j) {
    for (int i = 0; i < side; ++i)
      sum += filter[j * side + i] * tile[(threadIdx.y + j) * wide + threadIdx.x + i];
  }
  out[size_t(y) * cols + x] = sum;
}
