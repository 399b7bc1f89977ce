// Neighbouring threads need almost the same pixels. So the block now loads its tile into shared
// memory once, with a border (the halo) of Radius pixels, and computes the sums from there. Watch
// the global loads fall to a small fraction.
#include "planes.cuh"

__constant__ float weights[31 * 31];

template <int Radius, int Tile>
__global__ void __launch_bounds__(Tile* Tile)
    convolve_tiled(const float* in, float* out, int width, int height) {
  constexpr int side = 2 * Radius + 1, padded = Tile + 2 * Radius;
  __shared__ float tile[padded][padded];
  const int left = blockIdx.x * Tile, top = blockIdx.y * Tile;

  // The tile and its halo have more pixels than the block has threads, so some threads load
  // several.
  for (int k = threadIdx.y * Tile + threadIdx.x; k < padded * padded; k += Tile * Tile) {
    const int i = k % padded, j = k / padded;
    tile[j][i] = clamped(in, left + i - Radius, top + j - Radius, width, height);
  }
  __syncthreads();

  const int x = left + threadIdx.x, y = top + threadIdx.y;
  if (x >= width || y >= height) return;

  float sum = 0;
  for (int j = 0; j < side; ++j) {
    for (int i = 0; i < side; ++i) {
      sum += weights[j * side + i] * tile[threadIdx.y + j][threadIdx.x + i];
    }
  }
  out[pixel_at(x, y, width, height)] = sum;
}
