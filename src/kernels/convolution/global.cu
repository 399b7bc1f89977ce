// Each thread computes one pixel. Each term of its sum needs two loads from global memory: a pixel
// and a weight.
#include "planes.cuh"

template <int Radius>
__global__ void __launch_bounds__(1024)
    convolve_global(const float* in, const float* weights, float* out, int width, int height) {
  constexpr int side = 2 * Radius + 1;
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  float sum = 0;
  for (int j = 0; j < side; ++j) {
    for (int i = 0; i < side; ++i) {
      sum += weights[j * side + i] * clamped(in, x + i - Radius, y + j - Radius, width, height);
    }
  }
  out[pixel_at(x, y, width, height)] = sum;
}
