// One thread for each non-zero, which has its row and its column stored with it. The work is
// perfectly balanced, but many threads add to each element of y. Watch the atomic requests.
__global__ void spmv_coo(const unsigned* rows, const unsigned* columns, const float* values,
                         const float* x, float* y, size_t non_zeros) {
  const size_t k = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (k < non_zeros) atomicAdd(&y[rows[k]], values[k] * x[columns[k]]);
}
