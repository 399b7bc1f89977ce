// The grid now has just enough blocks to fill the GPU, for any n, and each thread loops over the
// arrays in steps of the grid size. Neighbouring threads still access neighbouring elements, so the
// bandwidth should hardly change. The benefit is that any grid size gives the correct result.

__global__ void add_grid_stride(const float* a, const float* b, float* sum, size_t n) {
  const size_t first = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = first; i < n; i += stride) sum[i] = a[i] + b[i];
}
