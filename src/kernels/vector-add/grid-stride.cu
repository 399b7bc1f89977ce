// The grid now has just enough blocks to fill the GPU, whatever n is, and strides over the arrays.
// Neighbouring threads still touch neighbouring elements, so the bandwidth should barely move: the
// gain is that any grid gives the right answer.

__global__ void add_grid_stride(const float* a, const float* b, float* sum, size_t n) {
  const size_t first = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = first; i < n; i += stride) sum[i] = a[i] + b[i];
}
