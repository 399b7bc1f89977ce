// Every element is copied exactly once for any stride; only the order changes. The grid makes
// `stride` passes, one for each blockIdx.y. In each pass, neighbouring threads access elements that
// are `stride` apart. Watch the sectors per request.
__global__ void copy_strided(const float* in, float* out, size_t n, unsigned stride,
                             size_t offset) {
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  size_t i = thread * stride + blockIdx.y;
  if (i >= n) return;

  i += offset;
  if (i >= n) i -= n;  // Indices past the end wrap around to the start.
  out[i] = in[i];
}
