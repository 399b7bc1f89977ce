// One thread a pixel. Most of the time goes into the inside of the set, where every pixel runs to
// the limit only to give the same answer as its neighbours.
#include "mandelbrot.cuh"

__global__ void per_pixel(unsigned* dwells, int side, float pixel, unsigned limit) {
  const Picture picture{dwells, side, pixel, limit};
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < side && y < side) picture.at(x, y) = picture.dwell(x, y);
}
