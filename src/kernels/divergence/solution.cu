// gpulab: lab=divergence block=256
// The paths differ only in one number, so they need no branch.

__global__ void follow_paths(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                             int steps) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const unsigned increment = i % 2 == 0 ? 1 : 3;
  unsigned x = in[i];
  for (int step = 0; step < steps; ++step) x = x * multiplier + increment;
  out[i] = x;
}
