// Where the columns are scattered, each read of x is a request of its own to L2, and that limits
// all the earlier variants. So the host cuts the matrix into panels of rows, with equal numbers of
// non-zeros, and sorts each panel by column. A block then reads x from left to right, and it is the
// sums that are scattered, in shared memory. Watch the sectors per request, with --data uniform.
constexpr int threads = 1024;

// A panel has a sum for each of its rows. Atomics on one address take turns, so a long row has
// spare sums too.
struct alignas(8) Panel {
  unsigned first_row, rows;
  unsigned first, count;         // Of the non-zeros.
  unsigned first_spare, spares;  // At most one for each thread.
};

// Adds the products of a thread's non-zeros, InFlight at a time, to the sums that `places` names.
// A load of x needs its column, so the columns are loaded one turn early.
template <int InFlight>
__device__ void add_products(const unsigned short* places, const unsigned* columns,
                             const float* values, int left, const float* x, float* sums) {
  constexpr int turn = InFlight * threads;
  unsigned column[InFlight] = {};
  const auto load_columns = [&](int skipped) {
#pragma unroll
    for (int k = 0; k < InFlight; ++k) {
      if (skipped + k * threads < left) column[k] = __ldcs(&columns[skipped + k * threads]);
    }
  };

  load_columns(0);
#pragma unroll 1
  for (; left > 0; left -= turn, places += turn, columns += turn, values += turn) {
    unsigned place[InFlight] = {};
    float value[InFlight] = {}, factor[InFlight] = {};
#pragma unroll
    for (int k = 0; k < InFlight; ++k) {
      if (k * threads < left) {
        factor[k] = x[column[k]];
        value[k] = __ldcs(&values[k * threads]);
        place[k] = __ldcs(&places[k * threads]);
      }
    }
    load_columns(turn);
#pragma unroll
    for (int k = 0; k < InFlight; ++k) {
      if (k * threads < left) atomicAdd(&sums[place[k]], value[k] * factor[k]);
    }
  }
}

template <int InFlight>
__global__ void __launch_bounds__(threads)
    spmv_by_panel(const Panel* panels, const unsigned* rows_of_spares, const unsigned short* places,
                  const unsigned* columns, const float* values, const float* x, float* y) {
  extern __shared__ float sums[];
  const Panel panel = panels[blockIdx.x];
  const bool has_spare = threadIdx.x < panel.spares;
  const unsigned row_of_spare = has_spare ? rows_of_spares[panel.first_spare + threadIdx.x] : 0;
  for (unsigned i = threadIdx.x; i < panel.rows + panel.spares; i += threads) sums[i] = 0;
  __syncthreads();

  const unsigned own = panel.first + threadIdx.x;
  add_products<InFlight>(places + own, columns + own, values + own, panel.count - threadIdx.x, x,
                         sums);
  __syncthreads();

  for (unsigned i = threadIdx.x; i < panel.rows; i += threads) y[panel.first_row + i] = sums[i];
  __syncthreads();
  if (has_spare) atomicAdd(&y[row_of_spare], sums[panel.rows + threadIdx.x]);
}
