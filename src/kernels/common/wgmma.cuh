// Functions that wrap Hopper's wgmma. A warpgroup (four warps) starts a multiplication, and
// continues while it runs. All shared memory addresses here are 32-bit integers.
#pragma once

// The shuffle tells the compiler that the result is the same for all threads of a warp.
__device__ inline int warp_index() { return __shfl_sync(0xffffffff, threadIdx.x / 32, 0); }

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

// The compiler does not know that the sums change until the wait. This keeps their use after it.
template <int Count>
__device__ void mark_as_changed(float (&sums)[Count]) {
#pragma unroll
  for (int i = 0; i < Count; ++i) asm volatile("" : "+f"(sums[i])::"memory");
}

// The instruction lists all its registers, so each width needs its own list.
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
#define NAMES_32 "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15"
#define NAMES_64 NAMES_32 ",%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31"
#define NAMES_96 NAMES_64 ",%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47"
#define NAMES_128 NAMES_96 ",%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63"
#define NAMES_160 NAMES_128 ",%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79"
#define NAMES_192 NAMES_160 ",%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95"
#define NAMES_224 NAMES_192 ",%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111"
#define NAMES_256 NAMES_224 ",%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127"
#define WGMMA(cols, operands, adds, layout)                                                 \
  "{ .reg .pred adds; setp.ne.b32 adds, " adds ", 0;"                                       \
  "wgmma.mma_async.sync.aligned.m64n" #cols "k16.f32.f16.f16 {" NAMES_##cols "}, " operands \
  ", adds, 1, 1, " layout "; }"

// Multiplies 64 x 16 of A by 16 x Cols of B, which is stored by columns. The product is added to
// the sums if `adds` is set, and replaces them otherwise. Each thread holds Cols / 2 of the sums.
template <int Cols>
__device__ void multiply(float (&sums)[Cols / 2], unsigned a, unsigned b, int adds) {
#define FOR(cols, operands, flag)                               \
  if constexpr (Cols == cols)                                   \
    asm volatile(WGMMA(cols, operands, flag, "0, 0")            \
                 : SUMS_##cols : "l"(describe(a)), "l"(describe(b)), "r"(adds))
  FOR(32, "%16, %17", "%18");      FOR(64, "%32, %33", "%34");
  FOR(96, "%48, %49", "%50");      FOR(128, "%64, %65", "%66");
  FOR(160, "%80, %81", "%82");     FOR(192, "%96, %97", "%98");
  FOR(224, "%112, %113", "%114");  FOR(256, "%128, %129", "%130");
#undef FOR
}

// The same with A in registers, and B stored by rows, in boxes of 64 columns that are `box_bytes`
// apart. It always adds.
template <int Cols>
__device__ void multiply(float (&sums)[Cols / 2], uint4 a, unsigned b, unsigned box_bytes) {
#define FOR(cols, operands)                                             \
  if constexpr (Cols == cols)                                           \
    asm volatile(WGMMA(cols, operands, "1", "1")                        \
                 : SUMS_##cols : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), \
                                 "l"(describe(b) | box_bytes / 16 << 16))
  FOR(64, "{%32, %33, %34, %35}, %36");
  FOR(128, "{%64, %65, %66, %67}, %68");
#undef FOR
}
// clang-format on
