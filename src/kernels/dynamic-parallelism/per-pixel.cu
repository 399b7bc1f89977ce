// Each thread computes one pixel. Most of the time is spent inside the Mandelbrot set, where every
// pixel runs to the step limit and gets the same result as its neighbours.
#include "mandelbrot.cuh"

__global__ void per_pixel(unsigned* dwells, int side, float pixel, unsigned limit) {
  const Picture picture{dwells, side, pixel, limit};
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < side && y < side) picture.at(x, y) = picture.dwell(x, y);
}
