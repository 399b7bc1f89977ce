// gpulab: lab=divergence block=256
// cause: endless-loop
__global__ void follow_paths(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                             int steps) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const unsigned increment = i % 2 == 0 ? 1 : 3;
  unsigned x = in[i];
  for (unsigned step = steps; step >= 0; --step) out[i] = x = x * multiplier + increment;
  out[i] = x;
}
