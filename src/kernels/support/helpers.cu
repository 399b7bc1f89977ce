// The kernels that gpulab uses to check and time other kernels.

#include "../common/overlap.cuh"

using u64 = unsigned long long;

__device__ u64 first_index() { return u64{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ u64 grid_size() { return u64{gridDim.x} * blockDim.x; }

__global__ void fill(unsigned* words, u64 count, unsigned word) {
  let_next_kernel_start();
  for (u64 i = first_index(); i < count; i += grid_size()) words[i] = word;
}

// Blocks its stream until the host sets `open`. The host may itself be waiting for the stream, for
// example when the launch queue is full, so the kernel also returns after about 20 ms.
__global__ void wait_at_gate(const volatile int* open) {
  constexpr long long patience = 40'000'000;
  const long long start = clock64();
  while (*open == 0 && clock64() - start < patience) continue;
}

// Evicts all other data from L2. The data are zeros, so the store never happens, but the compiler
// cannot know that and must keep the loads.
__global__ void read_everything(uint4* quads, u64 count) {
  unsigned seen = 0;
  for (u64 i = first_index(); i < count; i += grid_size()) {
    const uint4 quad = quads[i];
    seen |= quad.x | quad.y | quad.z | quad.w;
  }
  if (seen != 0) quads[0].x = seen;
}

__device__ u64 scramble(u64 word, u64 position) {
  u64 bits = word + (position + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// A hash that sums scrambled words. It depends on each word's position, but not on the order of the
// additions.
__global__ void fingerprint(const unsigned char* bytes, u64 count, u64* hash) {
  u64 sum = 0;
  for (u64 i = first_index(); i < count / 8; i += grid_size()) {
    sum += scramble(reinterpret_cast<const u64*>(bytes)[i], i);
  }
  for (u64 i = count / 8 * 8 + first_index(); i < count; i += grid_size()) {
    sum += scramble(bytes[i], i);
  }
  atomicAdd(hash, sum);
}
