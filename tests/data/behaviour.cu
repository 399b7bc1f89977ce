// Correct kernels that use much of the language. Each fills out[0..255], and must do so alike on
// the emulator and on a GPU, with no finding.
#include <cooperative_groups.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include <cassert>
#include <cstdio>
#include <cuda/atomic>
#include <cuda/barrier>

#define KERNEL(name) __global__ void name(int* out)
#define T static_cast<int>(threadIdx.x)
#define I static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x)

__noinline__ __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
KERNEL(recursion) { out[I] = fibonacci(I % 12); }

__device__ int doubled(int x) { return 2 * x; }
__device__ int negated(int x) { return -x; }
__device__ int (*operations[2])(int) = {doubled, negated};
KERNEL(function_pointers) { out[I] = operations[I % 2](I); }

struct Mixed { char a; double b; short c[3]; };
__noinline__ __device__ Mixed bump(Mixed m, int* counter) { return m.a += 1, m.b *= 2, m.c[*counter % 3] = 5, ++*counter, m; }
KERNEL(structs_by_value) {
  int counter = I;
  const Mixed m = bump({1, double(I), {0, 0, 0}}, &counter);
  out[I] = m.a + int(m.b) + m.c[I % 3] + counter;
}

__constant__ int primes[6] = {2, 3, 5, 7};
__device__ int base = 100;
__device__ int* base_pointer = &base;
KERNEL(initialisers) { out[I] = primes[I % 6] + *base_pointer; }

KERNEL(local_array) {
  int squares[40];
  for (int k = 0; k < 40; ++k) squares[k] = k * k + out[I];
  out[I] = squares[(I + out[I]) % 40];
}

KERNEL(switch_and_loops) {
  int x = 0;
  for (int k = 0; k < I % 9; ++k) {
    if (k == 6) break;
    switch (k) {
      case 0: x += 1; break;
      case 1: continue;
      case 2: x += 10; break;
      case 3: x += 100; break;
      default: x += 1000;
    }
  }
  out[I] = x;
}

KERNEL(generic_pointers) {
  __shared__ int s[64];
  int own[2] = {};
  int* const p = T % 3 == 0 ? &s[T] : T % 3 == 1 ? &own[T % 2] : &out[I];
  *const_cast<volatile int*>(p) = I;
  out[I] = *const_cast<volatile int*>(p) + 1000 * __isShared(p);
}

KERNEL(bytes_side_by_side) {
  extern __shared__ char bytes[];
  bytes[T] = T;
  __syncthreads();
  out[I] = bytes[63 - T];
}

KERNEL(shuffles_in_both_branches) {
  if (T % 2 == 0) {
    out[I] = __shfl_xor_sync(~0u, 2 * I, 1);
  } else {
    atomicSub(&out[I], __shfl_xor_sync(~0u, I, 1));
  }
}

KERNEL(rejoins_after_early_return) {
  if (T % 4 != 0) {
    if (out[I] + T % 4 == 1) return;
    for (int k = 0; k < T; ++k) atomicAdd(&out[I], 0);
  }
  __syncwarp(0xdddddddd);
  out[I] = __popc(__activemask());
}

KERNEL(tiles_of_a_warp) {
  __shared__ int s[64];
  const auto tile = cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
  s[T] = I;
  tile.sync();
  out[I] = s[T ^ 7];
}

KERNEL(producer_and_consumer) {
  __shared__ int s[32];
  if (T >= 32) {
    s[T - 32] = I;
    asm volatile("bar.arrive 1, 64;" ::: "memory");
  } else {
    asm volatile("bar.sync 1, 64;" ::: "memory");
    out[I] = s[T];
  }
}

KERNEL(pipelined_copy) {
  __shared__ int s[64];
  out[I] = I;
  __threadfence();
  __pipeline_memcpy_async(&s[T], &out[I], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  out[I] = s[63 - T];
}

#pragma nv_diag_suppress static_var_with_dynamic_init
KERNEL(split_barrier) {
  __shared__ int s[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  if (T == 0) init(&barrier, 64);
  __syncthreads();
  s[T] = I;
  barrier.arrive_and_wait();
  out[I] = s[63 - T];
}

__device__ unsigned tickets = 0;
KERNEL(last_block_finishes) {
  __shared__ bool is_last;
  out[I] = 1;
  __threadfence();
  __syncthreads();
  if (T == 0) is_last = atomicAdd(&tickets, 1) == gridDim.x - 1;
  __syncthreads();
  if (!is_last || T != 0) return;
  __threadfence();
  for (int k = 1; k < 256; ++k) out[k] += const_cast<volatile int*>(out)[k - 1];
  tickets = 0;
}

__device__ int lock = 0;
KERNEL(spin_lock) {
  while (atomicCAS(&lock, 0, 1) != 0) continue;
  __threadfence();
  out[0] += 1;
  __threadfence();
  atomicExch(&lock, 0);
}

__device__ int turn = 3;
KERNEL(blocks_wait_for_later_ones) {
  cuda::atomic_ref<int, cuda::thread_scope_device> whose(turn);
  if (T == 0) while (whose.load(cuda::memory_order_acquire) != blockIdx.x) continue;
  __syncthreads();
  out[I] = blockIdx.x == 3 ? T : out[I + 64] + 1;
  __syncthreads();
  if (T == 0) whose.store(blockIdx.x - 1, cuda::memory_order_release);
}

KERNEL(guesses_before_atomics) {
  if (I > out[1]) atomicMax(&out[1], I);
  int seen = out[0], assumed;
  do {
    assumed = seen;
    seen = atomicCAS(out, assumed, assumed + 2);
  } while (seen != assumed);
}

KERNEL(volatile_flag_and_warp) {
  __shared__ volatile int flag, s[64];
  s[T] = 1;
  if (T == 0) flag = 0;
  __syncthreads();
  if (T == 63) flag = 5;
  if (T >= 32) return;
  while (flag == 0) continue;
  for (int half = 32; half > 0; half /= 2) {
    const int other = s[T + half];
    __syncwarp();
    s[T] = s[T] + other;
    __syncwarp();
  }
  if (T == 0) out[I] = s[0];
}

KERNEL(all_raise_one_flag) { if (I % 5 == 0) out[0] = 7; }

template <class Layout, class Sum>
__device__ void multiply_tiles(int* out) {
  using namespace nvcuda::wmma;
  __shared__ __align__(32) half a[256], b[256];
  __shared__ __align__(32) Sum c[256];
  for (int k = T; k < 256; k += 64) a[k] = k % 7 - 3, b[k] = k % 5 - 1, c[k] = k % 3;
  __syncthreads();
  if (T < 32) {
    fragment<matrix_a, 16, 16, 16, half, Layout> fa;
    fragment<matrix_b, 16, 16, 16, half, Layout> fb;
    fragment<accumulator, 16, 16, 16, Sum> fc;
    load_matrix_sync(fa, a, 16);
    load_matrix_sync(fb, b, 16);
    load_matrix_sync(fc, c, 16, mem_row_major);
    mma_sync(fc, fa, fb, fc);
    store_matrix_sync(c, fc, 16, std::is_same_v<Layout, row_major> ? mem_row_major : mem_col_major);
  }
  __syncthreads();
  out[I] = c[I];
}
KERNEL(wmma_by_rows) { multiply_tiles<nvcuda::wmma::row_major, float>(out); }
KERNEL(wmma_by_columns) { multiply_tiles<nvcuda::wmma::col_major, half>(out); }

// Counts the elements of the product that are right.
template <int M, int N, int K, class In, class Stored, class Sum, class LayoutOfB>
__device__ int right_elements() {
  using namespace nvcuda::wmma;
  __shared__ __align__(32) Stored a[M * 32], b[32 * 32];
  __shared__ __align__(32) Sum c[M * N];
  const bool by_rows = std::is_same_v<LayoutOfB, row_major>;
  for (int k = T; k < M * 32; k += 64) a[k] = Stored(float(k % 7));
  for (int k = T; k < 32 * 32; k += 64) b[k] = Stored(float(k % 5));
  __syncthreads();
  if (T < 32) {
    fragment<matrix_a, M, N, K, In, row_major> fa;
    fragment<matrix_b, M, N, K, In, LayoutOfB> fb;
    fragment<accumulator, M, N, K, Sum> fc;
    fill_fragment(fc, 1);
    load_matrix_sync(fa, a, 32);
    load_matrix_sync(fb, b, 32);
    mma_sync(fc, fa, fb, fc);
    store_matrix_sync(c, fc, M, mem_col_major);
  }
  __syncthreads();
  int right = 0;
  for (int at = 0; at < M * N; ++at) {
    int sum = 1;
    for (int k = 0; k < K; ++k) sum += (at % M * 32 + k) % 7 * ((by_rows ? k * 32 + at / M : at / M * 32 + k) % 5);
    right += int(c[at]) == sum;
  }
  return right;
}
KERNEL(wmma_in_other_shapes) {
  using namespace nvcuda::wmma;
  out[I] = blockIdx.x == 0   ? right_elements<32, 8, 16, half, half, half, row_major>()
           : blockIdx.x == 1 ? right_elements<8, 32, 16, unsigned char, unsigned char, int, row_major>()
           : blockIdx.x == 2 ? right_elements<16, 16, 8, precision::tf32, float, float, col_major>()
                             : 4 * right_elements<8, 8, 4, double, double, double, col_major>();
}

KERNEL(counted_barrier_after_exits) {
  if (T >= 48) return;
  asm volatile("bar.sync 1, 64;" ::: "memory");
  out[I] = 1;
}

struct Halves { int set, unset; };
KERNEL(undefined_values_that_decide_nothing) {
  __shared__ int s[128];
  int own[4], spare;
  s[T] = 1;
  if (T % 2 == 0) spare = 2;
  own[out[I]] = 4;
  __syncthreads();
  const int beyond = s[T + 32];
  const int neighbour = __shfl_down_sync(T % 32 < 20 ? 0xfffff : 0xfff00000, 8, 1);
  Halves halves;
  halves.set = (T < 32 ? beyond : 1) + (T % 2 == 0 ? spare : 2) + own[0] + (T % 32 == 19 ? 8 : neighbour);
  __syncthreads();
  if (T % 2 == 0) reinterpret_cast<Halves*>(out)[I / 2] = halves;
  __syncwarp();
  if (T % 2 == 1) out[I] = 15;
}

__device__ int arrivals = 0, is_open = 0;
KERNEL(counters_that_are_polled_and_reset) {
  if (T != 0) return;
  if (blockIdx.x != 0) {
    atomicAdd(&arrivals, 1);
    while (atomicAdd(&is_open, 0) == 0) continue;
    return;
  }
  while (*const_cast<volatile int*>(&arrivals) != 3) continue;
  out[0] = 3;
  arrivals = 0;
  atomicExch(&is_open, 1);
}

KERNEL(prints) {
  if (I == 70) printf("%d|%5.2f|%s|%lld|%#x|%c|%-4u|100%%\n", -I, 2.5f, "text", 1LL << 40, 255, 'z', 7u);
  assert(I < 256);
}
