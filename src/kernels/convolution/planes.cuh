// An image has one plane of floats for each colour. blockIdx.z selects the block's plane.
#pragma once

__device__ inline size_t pixel_at(int x, int y, int width, int height) {
  return (size_t{blockIdx.z} * height + y) * width + x;
}

// A position outside the image gives the nearest pixel on its edge.
__device__ inline float clamped(const float* image, int x, int y, int width, int height) {
  return image[pixel_at(min(max(x, 0), width - 1), min(max(y, 0), height - 1), width, height)];
}
