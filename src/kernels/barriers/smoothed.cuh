#pragma once

// The mean of in[i] and the element after it. Past the end, all is zero.
__device__ inline float smoothed(const float* in, size_t i, size_t n) {
  return ((i < n ? in[i] : 0.0f) + (i + 1 < n ? in[i + 1] : 0.0f)) / 2;
}
