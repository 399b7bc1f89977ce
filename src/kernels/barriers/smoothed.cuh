#pragma once

// Returns the mean of in[i] and in[i + 1]. Elements past the end of the array count as zero.
__device__ inline float smoothed(const float* in, size_t i, size_t n) {
  return ((i < n ? in[i] : 0.0f) + (i + 1 < n ? in[i + 1] : 0.0f)) / 2;
}
