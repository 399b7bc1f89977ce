// An image is one plane of floats for each colour, and blockIdx.z says which plane a block is on.
#pragma once

__device__ inline size_t pixel_at(int x, int y, int width, int height) {
  return (size_t{blockIdx.z} * height + y) * width + x;
}

// Beyond its edges, the image repeats its outermost pixels.
__device__ inline float clamped(const float* image, int x, int y, int width, int height) {
  return image[pixel_at(min(max(x, 0), width - 1), min(max(y, 0), height - 1), width, height)];
}
