// gpulab: lab=softmax block=32
// One warp for each row. It finds the maximum and the sum in one pass, and combines them by
// shuffles.

__global__ void softmax(const float* in, float* out, size_t cols) {
  const size_t first = blockIdx.x * cols;
  float maximum = -1e30f, sum = 0;
  const auto take_in = [&](float other_maximum, float other_sum) {
    const float larger = fmaxf(maximum, other_maximum);
    sum = sum * expf(maximum - larger) + other_sum * expf(other_maximum - larger);
    maximum = larger;
  };
  for (size_t col = threadIdx.x; col < cols; col += 32) take_in(in[first + col], 1);
  for (int distance = 16; distance > 0; distance /= 2) {
    take_in(__shfl_xor_sync(0xffffffff, maximum, distance),
            __shfl_xor_sync(0xffffffff, sum, distance));
  }
  for (size_t col = threadIdx.x; col < cols; col += 32)
    out[first + col] = expf(in[first + col] - maximum) / sum;
}
