// Every element is copied exactly once, whatever the stride; only the order differs. The grid makes
// `stride` passes, one for each blockIdx.y, and in each pass neighbouring lanes are `stride` apart.
// Watch the sectors that a request takes.
__global__ void copy_strided(const float* in, float* out, size_t n, unsigned stride,
                             size_t offset) {
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  size_t i = thread * stride + blockIdx.y;
  if (i >= n) return;

  i += offset;
  if (i >= n) i -= n;  // Those that the offset pushes off the end take the start.
  out[i] = in[i];
}
