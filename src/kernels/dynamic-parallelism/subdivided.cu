// Each block now takes a square and first computes only its border. If the border has one colour,
// the inside has that colour too, because the set is connected. Otherwise the block launches a
// child grid of smaller squares. So the GPU uses threads only where they are needed, without help
// from the host.
#include "mandelbrot.cuh"

constexpr int split = 4;  // A square becomes split x split smaller ones.

__global__ void subdivide(unsigned* dwells, int side, float pixel, unsigned limit, int left,
                          int top, int square, int splits_left) {
  const Picture picture{dwells, side, pixel, limit};
  left += blockIdx.x * square;
  top += blockIdx.y * square;
  const int width = min(square, side - left), height = min(square, side - top);
  if (width <= 0 || height <= 0) return;

  const unsigned corner = picture.dwell(left, top);
  bool is_plain = true;
  for (int k = threadIdx.x; k < 2 * (width + height) && is_plain; k += blockDim.x) {
    const int along = k / 2, far = k % 2;
    const bool is_across = along < width;
    is_plain = corner == picture.dwell(left + (is_across ? along : far * (width - 1)),
                                       top + (is_across ? far * (height - 1) : along - width));
  }
  is_plain = __syncthreads_and(is_plain);

  if (is_plain || splits_left == 0) {
    for (int k = threadIdx.x; k < width * height; k += blockDim.x) {
      const int x = left + k % width, y = top + k / width;
      picture.at(x, y) = is_plain ? corner : picture.dwell(x, y);
    }
  } else if (threadIdx.x == 0) {
    subdivide<<<dim3(split, split), blockDim, 0, cudaStreamFireAndForget>>>(
        dwells, side, pixel, limit, left, top, square / split, splits_left - 1);
  }
}
