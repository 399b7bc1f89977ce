// Functions that wrap Hopper's instructions for copying tiles. All shared memory addresses here are
// 32-bit integers.
#pragma once

// ---- Barriers in shared memory. A phase ends when all expected threads and bytes have arrived.

__device__ inline void set_up(unsigned barrier, int arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(barrier), "r"(arrivals));
}

__device__ inline void arrive_expecting(unsigned barrier, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier), "r"(bytes)
               : "memory");
}

__device__ inline void arrive(unsigned barrier) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(barrier) : "memory");
}

__device__ inline void wait_for(unsigned barrier, unsigned phase) {
  for (unsigned has_ended = 0; !has_ended;) {
    asm volatile(
        "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2;"
        "  selp.u32 %0, 1, 0, p; }"
        : "=r"(has_ended)
        : "r"(barrier), "r"(phase % 2)
        : "memory");
  }
}

// ---- The Tensor Memory Accelerator (TMA). It copies a box (a rectangle) from a matrix that the
// host has described in a tensor map. It writes zeros for elements past an edge, and reports the
// bytes copied to a barrier.

struct alignas(64) TensorMap {
  char opaque[128];
};

__device__ inline void prefetch(const TensorMap& map) {
  asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

// Makes this thread's earlier writes to shared memory visible to TMA.
__device__ inline void show_writes_to_tma() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

__device__ inline void copy_box(unsigned to, const TensorMap& map, int row, int col,
                                unsigned barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];" ::"r"(to),
      "l"(&map), "r"(col), "r"(row), "r"(barrier)
      : "memory");
}

// Copies a box that this warp has just written from shared memory to the matrix. Elements past an
// edge are ignored.
__device__ inline void store_box(const TensorMap& map, int row, int col, unsigned from) {
  show_writes_to_tma();
  __syncwarp();
  if (threadIdx.x % 32 != 0) return;
  asm volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
      "cp.async.bulk.commit_group;" ::"l"(&map),
      "r"(col), "r"(row), "r"(from)
      : "memory");
}

// Waits until TMA has read all of this warp's boxes except the last StillUnread.
template <int StillUnread>
__device__ void wait_for_boxes() {
  if (threadIdx.x % 32 == 0) {
    asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(StillUnread) : "memory");
  }
  __syncwarp();
}

// Writes two floats into a box with 128-byte rows, in the swizzled (permuted) layout that TMA
// expects.
__device__ inline void put_pair(unsigned box, int row, int col, float first, float second) {
  asm volatile("st.shared.v2.f32 [%0], {%1, %2};" ::"r"(box + 128 * row + (4 * col ^ row % 8 * 16)),
               "f"(first), "f"(second)
               : "memory");
}
