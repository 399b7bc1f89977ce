// gpulab: lab=coalescing block=256 tile=2048
// In each iteration, neighbouring threads take neighbouring elements.

__global__ void copy(const float* in, float* out, size_t n) {
  const size_t first = size_t{blockIdx.x} * 2048;
  for (int k = 0; k < 8; ++k) {
    const size_t i = first + k * 256 + threadIdx.x;
    if (i < n) out[i] = in[i];
  }
}
