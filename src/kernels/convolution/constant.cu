// The weights are now in constant memory. All threads of a warp read the same weight at the same
// time, and the constant cache broadcasts it to them as fast as a register read. Watch the global
// loads halve.
#include "planes.cuh"

__constant__ float weights[31 * 31];

template <int Radius>
__global__ void __launch_bounds__(1024)
    convolve_constant(const float* in, float* out, int width, int height) {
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
