// Where the columns are scattered, each read of x is a request of its own to L2, and that limits
// all the earlier variants. So the host cuts the matrix into panels of rows, with equal numbers of
// non-zeros, and sorts each panel by column. A block then reads x from left to right, and it is the
// sums that are scattered, in shared memory. Watch the sectors per request, with --data uniform.
constexpr int threads = 1024, in_flight = 8;

// Panel p has the rows from first_rows[p] on, and a sum for each. Atomics on one address take
// turns, so a long row has spare sums too, from first_spares[p] on. `places` names each non-zero's
// sum.
__global__ void __launch_bounds__(threads)
    spmv_by_panel(const unsigned* first_rows, const unsigned* first_spares,
                  const unsigned* rows_of_spares, const unsigned* starts,
                  const unsigned short* places, const unsigned* columns, const float* values,
                  const float* x, float* y) {
  extern __shared__ float sums[];
  const unsigned first_row = first_rows[blockIdx.x],
                 height = first_rows[blockIdx.x + 1] - first_row;
  const unsigned first_spare = first_spares[blockIdx.x],
                 spares = first_spares[blockIdx.x + 1] - first_spare;
  for (unsigned i = threadIdx.x; i < height + spares; i += threads) sums[i] = 0;
  __syncthreads();

  const unsigned end = starts[first_row + height];
  for (unsigned first = starts[first_row] + threadIdx.x; first < end;
       first += in_flight * threads) {
    unsigned place[in_flight], column[in_flight];
    float product[in_flight];
#pragma unroll
    for (int k = 0; k < in_flight; ++k) {
      const unsigned i = min(first + k * threads, end - 1);
      column[k] = __ldcs(&columns[i]);
      product[k] = __ldcs(&values[i]);
      place[k] = __ldcs(&places[i]);
    }
#pragma unroll
    for (int k = 0; k < in_flight; ++k) product[k] *= x[column[k]];
#pragma unroll
    for (int k = 0; k < in_flight; ++k) {
      if (first + k * threads < end) atomicAdd(&sums[place[k]], product[k]);
    }
  }
  __syncthreads();
  for (unsigned row = threadIdx.x; row < height; row += threads) y[first_row + row] = sums[row];
  __syncthreads();
  for (unsigned i = threadIdx.x; i < spares; i += threads)
    atomicAdd(&y[rows_of_spares[first_spare + i]], sums[height + i]);
}
