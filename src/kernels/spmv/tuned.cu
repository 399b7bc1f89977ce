// Where the columns are scattered, each read of x is a request of its own to L2, and that limits
// all the earlier variants. So the host cuts the matrix into panels of rows, with equal numbers of
// non-zeros, and sorts each panel by column. A block then reads x from left to right, and it is the
// sums that are scattered, in shared memory. Watch the sectors per request, with --data uniform.
constexpr int threads = 1024, in_flight = 8;

// Panel p has the rows from first_rows[p] on. `rows` counts from there.
__global__ void __launch_bounds__(threads)
    spmv_by_panel(const unsigned* first_rows, const unsigned* starts, const unsigned short* rows,
                  const unsigned* columns, const float* values, const float* x, float* y) {
  extern __shared__ float sums[];
  const unsigned first_row = first_rows[blockIdx.x],
                 height = first_rows[blockIdx.x + 1] - first_row;
  for (unsigned row = threadIdx.x; row < height; row += threads) sums[row] = 0;
  __syncthreads();

  const unsigned end = starts[first_row + height];
  for (unsigned first = starts[first_row] + threadIdx.x; first < end;
       first += in_flight * threads) {
    unsigned row[in_flight], column[in_flight];
    float product[in_flight];
#pragma unroll
    for (int k = 0; k < in_flight; ++k) {
      const unsigned i = min(first + k * threads, end - 1);
      column[k] = __ldcs(&columns[i]), product[k] = __ldcs(&values[i]), row[k] = __ldcs(&rows[i]);
    }
#pragma unroll
    for (int k = 0; k < in_flight; ++k) product[k] *= x[column[k]];
#pragma unroll
    for (int k = 0; k < in_flight; ++k) {
      if (first + k * threads < end) atomicAdd(&sums[row[k]], product[k]);
    }
  }
  __syncthreads();
  for (unsigned row = threadIdx.x; row < height; row += threads) y[first_row + row] = sums[row];
}
