// gpulab: lab=divergence
__global__ void follow_paths(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                             int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned x = in[i];
  if (i % 2 == 0) {
    for (int s = 0; s < steps; ++s) x = x * multiplier + 1;
  } else {
    for (int s = 0; s < steps; ++s) x = x * multiplier + 3;
  }
  out[i] = x;
}
