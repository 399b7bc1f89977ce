// Functions that wrap Hopper's instructions for matrix multiplication. All shared memory addresses
// here are 32-bit integers.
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

// ---- wgmma. A warpgroup (four warps) starts a multiplication, and continues while it runs.

// Describes a tile with 128-byte rows in groups of eight. TMA has swizzled the rows to avoid bank
// conflicts.
__device__ inline unsigned long long describe(unsigned tile) {
  constexpr unsigned long long swizzled = 1ull << 62, between_groups = (8ull * 128 / 16) << 32;
  return swizzled | between_groups | (tile & 0x3ffff) / 16;
}

__device__ inline void begin_products() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
__device__ inline void end_products() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

template <int StillRunning>
__device__ void wait_for_products() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(StillRunning) : "memory");
}

// Multiplies 64 x 16 of A by 16 x Cols of B. The product is added to the sums if `adds` is set, and
// replaces them otherwise. Each thread holds Cols / 2 of the 64 x Cols sums. The instruction lists
// all its registers, so each width needs its own list.
// clang-format off
#define FOUR(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SIXTEEN(i) FOUR(i), FOUR(i + 4), FOUR(i + 8), FOUR(i + 12)
#define SUMS_32 SIXTEEN(0)
#define SUMS_64 SUMS_32, SIXTEEN(16)
#define SUMS_96 SUMS_64, SIXTEEN(32)
#define SUMS_128 SUMS_96, SIXTEEN(48)
#define SUMS_160 SUMS_128, SIXTEEN(64)
#define SUMS_192 SUMS_160, SIXTEEN(80)
#define SUMS_224 SUMS_192, SIXTEEN(96)
#define SUMS_256 SUMS_224, SIXTEEN(112)
#define NAMES_32 "%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18"
#define NAMES_64 NAMES_32 ",%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34"
#define NAMES_96 NAMES_64 ",%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50"
#define NAMES_128 NAMES_96 ",%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63,%64,%65,%66"
#define NAMES_160 NAMES_128 ",%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,%81,%82"
#define NAMES_192 NAMES_160 ",%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95,%96,%97,%98"
#define NAMES_224 NAMES_192 ",%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111,%112,%113,%114"
#define NAMES_256 NAMES_224 ",%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127,%128,%129,%130"
#define MULTIPLY_IF(cols)                                                                   \
  if constexpr (Cols == cols)                                                               \
    asm volatile("{ .reg .pred adds; setp.ne.b32 adds, %2, 0;"                              \
                 "wgmma.mma_async.sync.aligned.m64n" #cols "k16.f32.f16.f16 {" NAMES_##cols \
                 "}, %0, %1, adds, 1, 1, 0, 0; }"                                           \
                 : "+l"(of_a), "+l"(of_b), "+r"(adds), SUMS_##cols)

template <int Cols>
__device__ void multiply(float (&sums)[Cols / 2], unsigned a, unsigned b, int adds) {
  unsigned long long of_a = describe(a), of_b = describe(b);
  MULTIPLY_IF(32);  MULTIPLY_IF(64);  MULTIPLY_IF(96);  MULTIPLY_IF(128);
  MULTIPLY_IF(160); MULTIPLY_IF(192); MULTIPLY_IF(224); MULTIPLY_IF(256);
}
// clang-format on
