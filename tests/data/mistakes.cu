// Each kernel has one mistake. The comment on the guilty line gives the kind of finding that it
// must cause there, and some words of the message. All are launched as 2 blocks of 64 threads.
#include <cuda_pipeline.h>

#include <cassert>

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
  s[T] = 1;  // out-of-bounds: s[0], but s has 0 elements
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
  data[I] = s[T];  // uninitialized-read: reads s[0]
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
  data[I] = I + 1;  // global-race: nothing orders two blocks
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
    __syncthreads();  // divergent-barrier: thread 40 of block 0 goes round it and touches memory
  }
  data[I] = 1;
}

KERNEL(barrier_that_nobody_completes) {
  asm volatile("bar.sync 1, 96;");  // deadlock: more threads than will ever come
}

KERNEL(shuffle_against_barrier) {
  if (T % 2 == 0) data[I] = __shfl_sync(~0u, T, 1);  // deadlock: for thread 1 of block 0, which its mask names
  __syncthreads();
}

KERNEL(endless_loop) {
  for (unsigned k = 0; k != 7 + data[I]; k += 2) atomicAdd(&data[I], 2);  // timeout: never to end
}

KERNEL(waits_for_nobody) {
  while (atomicAdd(data, 0) == 0) continue;  // timeout: never to end
}

KERNEL(failed_assertion) {
  assert(I != 77);  // assert: thread 13 of block 1 fails the assertion `I != 77`
}

__noinline__ __device__ int bottomless(int* data, int depth) {
  return atomicAdd(data, 1) < 0 ? 0 : bottomless(data, depth + 1) / (depth + 2);  // out-of-bounds: overflows its stack
}
KERNEL(endless_recursion) { if (I == 0) data[1] = bottomless(data, 0); }
