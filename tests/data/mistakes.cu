// Each kernel has one mistake. The comment on the guilty line gives the kind of finding that it
// must cause there, and some words of the message. All are launched as 2 blocks of 64 threads.
#include <cuda_pipeline.h>
#include <mma.h>

#include <cassert>
#include <cstdio>

#define KERNEL(name) __global__ void name(int* data, int* null)
#define T static_cast<int>(threadIdx.x)
#define I static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(one_past_the_end) {
  data[I + 1] = 0;  // out-of-bounds: thread 63 of block 1 writes data[128], but data has 128 elements
}

KERNEL(null_pointer) {
  data[I] = null[T];  // out-of-bounds: reads address 0x0, which is in no buffer
}

KERNEL(into_the_next_shared_array) {
  __shared__ int first[64], second[64];
  first[T] = second[T] = T;
  __syncthreads();
  data[I] = first[T + 1] + second[63 - T];  // out-of-bounds: first[64], but first has 64 elements
}

KERNEL(no_dynamic_shared_memory) {
  extern __shared__ float s[];
  s[T] = 1;  // out-of-bounds: s[0], but s has 0 elements; an extern __shared__ array gets its size from the launch: the third number
}

KERNEL(odd_address) {
  if (I == 0) *reinterpret_cast<long long*>(data + 1) = 1;  // misaligned: 8 bytes at once at data[1]
}

KERNEL(bins_never_zeroed) {
  __shared__ int bins[8];
  data[I] = atomicAdd(&bins[T % 8], 1);  // uninitialized-read: atomically updates bins[0]
}

KERNEL(copy_not_waited_for) {
  __shared__ int s[64];
  __pipeline_memcpy_async(&s[T], &data[I], sizeof(int));
  __pipeline_commit();
  __syncthreads();
  data[I] = s[T];  // shared-race: reads s[0] while the asynchronous copy
}

KERNEL(lanes_without_syncwarp) {
  __shared__ int s[64];
  s[T] = T;
  data[I] = s[T ^ 1];  // shared-race: with no barrier or __syncwarp between
}

KERNEL(syncwarp_for_a_barrier) {
  __shared__ int s[64];
  s[T] = T;  // shared-race: thread 32 of block 0 writes s[32] while thread 0 of block 0 reads it
  __syncwarp();
  data[I] = s[T ^ 32];
}

KERNEL(half_a_syncwarp) {
  __shared__ int s[64];
  s[T] = T;
  __syncwarp(T % 32 < 16 ? 0xffff : 0xffff0000);
  data[I] = s[T ^ 16];  // shared-race: thread 0 of block 0 reads s[16]
}

KERNEL(volatile_for_a_barrier) {
  __shared__ volatile int s[64];
  s[T] = T;  // shared-race: with no barrier between
  if (T < 32) data[I] = s[T + 32];
}

KERNEL(sort_without_its_barrier) {
  __shared__ int s[64];
  s[T] = 64 - T;
  __syncthreads();
  for (int gap = 32; gap > 0; gap /= 2) {
    if ((T & gap) != 0 || s[T] < s[T + gap]) continue;  // shared-race: reads s[16]
    const int held = s[T];
    s[T] = s[T + gap];
    s[T + gap] = held;
  }
}

KERNEL(maximum_read_too_soon) {
  atomicMax(data, I);
  if (I == 0) data[1] = *data;  // global-race: while thread 31 of block 0 atomically updates it
}

KERNEL(barrier_for_the_grid) {
  data[I] = I + 1;  // global-race: blocks can run in any order
  __syncthreads();
  if (I == 0) data[0] = data[127];
}

__device__ unsigned tickets;
KERNEL(ticket_without_a_fence) {
  if (T != 0) return;
  data[I] = 1;
  if (atomicInc(&tickets, 1) == 1) data[1] = data[64 - I];  // global-race: reads data[0]
}

KERNEL(fence_too_narrow) {
  if (T != 0) return;
  data[I] = 1;
  __threadfence_block();
  if (atomicInc(&tickets, 1) == 1) data[1] = data[64 - I];  // global-race: reads data[0]
}

KERNEL(a_barrier_in_each_branch) {
  if (T < 32) {
    __syncthreads();  // divergent-barrier: waits at another barrier
    data[I] = 1;
  } else {
    atomicAdd(&data[I], 2);
    __syncthreads();
  }
}

KERNEL(barrier_under_the_guard) {
  if (T < 40) {
    __syncthreads();  // divergent-barrier: thread 40 of block 0 skips it and accesses memory
  }
  data[I] = 1;
}

KERNEL(barrier_that_nobody_completes) {
  asm volatile("bar.sync 1, 96;");  // deadlock: threads that will never arrive
}

KERNEL(counted_barrier_without_a_whole_warp) {
  if (T < 32) asm volatile("bar.sync 1, 64;");  // deadlock: threads that will never arrive
}
KERNEL(shuffle_against_barrier) {
  if (T % 2 == 0) data[I] = __shfl_sync(~0u, T, 1);  // deadlock: for thread 1 of block 0, which its mask names
  __syncthreads();
}

KERNEL(endless_loop) {
  for (unsigned k = 0; k != 7 + data[I]; k += 2) atomicAdd(&data[I], 2);  // timeout: never ends
}

KERNEL(waits_for_nobody) {
  while (atomicAdd(data, 0) == 0) continue;  // timeout: never ends
}

KERNEL(failed_assertion) {
  assert(I != 77);  // assert: thread 13 of block 1 fails the assertion `I != 77`
}

__noinline__ __device__ int bottomless(int* data, int depth) {
  return atomicAdd(data, 1) < 0 ? 0 : bottomless(data, depth + 1) / (depth + 2);  // out-of-bounds: overflows its stack
}
KERNEL(endless_recursion) { if (I == 0) data[1] = bottomless(data, 0); }

// Accesses that a race checker could forget.
KERNEL(total_cleared_by_one_block) {
  if (I == 0) *data = 0;
  __syncthreads();
  atomicAdd(data, 1);  // global-race: Set a total before the launch
}
KERNEL(total_cleared_by_an_exchange) {
  if (I == 0) atomicExch(data, 0);
  __syncthreads();
  atomicAdd(data, 1);  // global-race: Set a total before the launch
}
KERNEL(total_read_by_the_last_thread) {
  atomicAdd(data, 1);
  __syncthreads();
  if (I == 127) data[1] = *data;  // global-race: atomically updates it
}
KERNEL(same_value_and_then_another) {
  if (T == 0) *data = 7;
  __syncthreads();
  if (I == 127) *data = 8;  // global-race: thread 0 of block 0 writes it
}
KERNEL(one_reader_of_three_is_not_waited_for) {
  __shared__ int s;
  if (T == 0) s = 1;
  __syncthreads();
  if (T < 4) data[I] = s;
  if (T < 5 && T != 1) __syncwarp(0x1d);
  if (T == 4) *const_cast<volatile int*>(&s) = 2;  // shared-race: thread 1 of block 0 reads it
}
KERNEL(sum_read_before_a_maximum) {
  atomicAdd(data, 1);
  atomicMax(data + 1, *data);  // global-race: atomically updates it
}
KERNEL(shared_count_without_atomics) {
  __shared__ int bins[8];
  if (T < 8) bins[T] = 0;
  __syncthreads();
  bins[data[I]] += 1;  // shared-race: Use an atomic
}

KERNEL(volatile_maximum) {
  volatile int* const best = data;
  if (T == 0 && *best < I + 1) *best = I + 1;  // global-race: block 1
}
KERNEL(volatile_for_a_syncwarp) {
  __shared__ volatile int s[64];
  s[T] = T;
  data[I] = s[T ^ 1];  // shared-race (warning): does not synchronise the threads of a warp
}
KERNEL(volatile_count_in_one_warp) {
  volatile int* const count = data + blockIdx.x;
  if (T < 32) *count = *count + 1;  // global-race: Use an atomic
}
KERNEL(overrun_after_a_long_loop) {
  int sums[2] = {};
  for (int k = 0; k < 12000; ++k) sums[0] = sums[0] * 3 + k;
  for (int k = 1; k <= 2; ++k) sums[k] = 1;  // out-of-bounds: happens to remove
  data[I] = sums[0] + sums[1];
}
KERNEL(atomic_of_one_block) {
  atomicMax_block(data, I);  // global-race: atomic only within its block
}
KERNEL(fence_for_the_writer_only) {
  if (T != 0) return;
  data[I] = 1;
  __threadfence();
  if (atomicInc(&tickets, 1) == 1) data[1] = data[64 - I];  // global-race (warning): only the first thread has a fence
}
KERNEL(flag_without_a_fence) {
  if (I == 0) data[1] = 5, atomicExch(data, 1);
  if (I != 64) return;
  while (atomicAdd(data, 0) == 0) continue;
  data[2] = data[1];  // global-race: Put a __threadfence() before
}
KERNEL(read_only_load_after_a_barrier) {
  data[I] = I + 1;
  __syncthreads();
  atomicAdd(&tickets, 2 * __ldg(&data[I ^ 1]));  // global-race: the read-only cache
}
KERNEL(copy_overwritten_in_flight) {
  __shared__ int s[64];
  __pipeline_memcpy_async(&s[T], &data[I], sizeof(int));
  __pipeline_commit();
  s[T] = 1;  // shared-race: writes s[0] while the asynchronous copy
  __pipeline_wait_prior(0);
  data[I] = s[T];
}

KERNEL(two_extern_arrays) {
  extern __shared__ int counts[];
  extern __shared__ float weights[];
  counts[T] = T;
  __syncthreads();
  data[I] = weights[T];  // aliasing (warning): both counts and weights
}
__global__ void overlapping_restricted(int* __restrict__ to, int* __restrict__ also) {
  to[I] = 1;
  __syncthreads();
  also[I ^ 1] += 1;  // aliasing (warning): both to and also
}

KERNEL(sum_never_set) {
  int sum;
  for (int k = 0; k <= data[I]; ++k) sum += k;  // uninitialized-read: a variable that has not been given a value
  data[I] = sum;
}
KERNEL(sum_that_the_optimiser_sets) {
  int sum;
  for (int k = 0; k < 4; ++k) sum = max(sum, data[I] + k);  // uninitialized-read: a variable that has not been given a value
  data[I] = sum;
}
KERNEL(variable_that_only_the_compiler_sees) {
  float x;
  data[I] = x + 1;  // uninitialized-read: the variable x is used before
}
KERNEL(small_array_partly_set) {
  int own[4];
  own[0] = data[I];
  data[I] = own[0] + own[3];  // uninitialized-read: an element of a local array
}
KERNEL(unset_in_the_last_block) {
  int value;
  if (I < 100) value = data[I];
  if (value > 3) data[I] = 0;  // uninitialized-read: it is used for a branch
}
KERNEL(unset_by_way_of_shared_memory) {
  __shared__ int s[64];
  int own[8];
  own[data[I]] = 1;
  s[T] = own[T % 8];  // uninitialized-read: it is used for an address at line
  __syncthreads();
  if (T == 0) data[I] = data[I + s[1] % 2];
}
KERNEL(into_the_next_local_array) {
  int first[8], second[8];
  for (int k = 0; k < 8; ++k) first[k] = second[k] = k;
  first[data[I] + 8] = 1;  // out-of-bounds: element 8 of a local array that has 8 elements
  data[I] = first[T % 8] + second[T % 8];
}
constexpr int side = 4;
struct Halves {
  int low[2 * side], high[side];
};
KERNEL(into_the_next_member) {
  Halves halves;
  for (int k = 0; k <= 2 * side; k += 2) halves.low[k] = data[I];  // out-of-bounds: uses low[8], which is past
  for (int k = 0; k < side; ++k) halves.high[k] = k;
  data[I] = halves.low[2] + halves.high[1];
}
KERNEL(past_the_last_row) {
  __shared__ int tile[2 * side][side + 1];
  if (T <= 8) tile[T][0] = 1;  // out-of-bounds: tile[8][0], but tile has 8 x 5 elements
  __syncthreads();
  data[I] = tile[0][0];
}
KERNEL(remainder_of_nothing) {
  data[I] = T % data[I];  // division-by-zero: thread 0 of block 0
}

KERNEL(barrier_under_the_halving) {
  __shared__ int s[64];
  s[T] = T;
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (T < half) {
      s[T] += s[T + half];
      __syncthreads();  // divergent-barrier (warning): thread 32 of block 0 skips this barrier
    }
  }
  if (T == 0) data[I] = s[0];
}
KERNEL(vote_outside_its_mask) {
  data[I] = __any_sync(0xffff, T == 3);  // warp-mask: is lane 16, which its own mask
}
KERNEL(masks_that_differ) {
  data[I] = __ballot_sync(T % 32 == 5 ? 0xff : ~0u, T == 3);  // warp-mask: but lane 5, which that names
}
KERNEL(full_mask_in_a_branch) {
  int value = data[I];
  if (T % 32 < 16) value = __shfl_sync(~0u, value, 0);  // warp-mask: that lane skips this call
  data[I] = value;
}
KERNEL(shuffle_from_a_lane_that_left) {
  if (T >= 40) return;
  data[I] = 1 + __shfl_xor_sync(~0u, T, 8);  // warp-mask: reads lane 8, which has exited
}

using Sums = nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, int>;
__device__ __align__(32) int matrices[4][512];
#define STORE(pointer, stride)                 \
  Sums sums;                                   \
  nvcuda::wmma::fill_fragment(sums, 0);        \
  store_matrix_sync(pointer, sums, stride, nvcuda::wmma::mem_row_major)
KERNEL(wmma_by_half_a_warp) {
  if (T % 32 >= 16) return;
  STORE(matrices[I / 32], 16);  // warp-mask: without lane 16
}
KERNEL(wmma_with_an_odd_stride) {
  STORE(matrices[I / 32], 18);  // misaligned: a stride of 18 elements, but it must be a multiple of 4
}
KERNEL(wmma_at_an_odd_address) {
  STORE(matrices[I / 32] + 2, 16);  // misaligned: 8 bytes past a multiple of 32
}
KERNEL(wmma_with_a_pointer_for_each_lane) {
  STORE(matrices[I / 32] + T % 2 * 256, 16);  // warp-mask: another pointer or stride
}
