// How long one thread waits for each result, and how much the caches hold.
#include <numeric>
#include <random>

#include "measuring.cuh"

constexpr int hops = 4096;
constexpr int link_words = 32;

__device__ long long clocked;
__device__ double sink;

template <class T, class Next>
__device__ void time_chain(T value, Next next) {
  const long long start = clock64();
#pragma unroll 32
  for (int hop = 0; hop < hops; ++hop) value = next(value);
  sink = value;
  clocked = clock64() - start;
}

__global__ void add_doubles(double step) {
  time_chain(step, [=](double x) { return x + step; });
}

__global__ void chase_shared(unsigned zero) {
  __shared__ unsigned word;
  word = static_cast<unsigned>(__cvta_generic_to_shared(&word)) + zero;
  time_chain(word, [](unsigned at) {
    asm volatile("ld.shared.u32 %0, [%0];" : "+r"(at)::"memory");
    return at;
  });
}

// The whole block first reads the chain, so that the caches hold what they can of it.
__global__ void chase_global(void* const* chain, size_t links) {
  bool is_broken = false;
  for (size_t link = threadIdx.x; link < links; link += blockDim.x)
    is_broken |= chain[link * link_words / 2] == nullptr;
  if (__syncthreads_or(is_broken) || threadIdx.x > 0) return;
  time_chain(reinterpret_cast<size_t>(chain), [](size_t at) {
    asm volatile("ld.global.u64 %0, [%0];" : "+l"(at));
    return at;
  });
}

static double cycles_a_hop() {
  long long cycles = 0;
  check(cudaMemcpyFromSymbol(&cycles, clocked, sizeof cycles));
  return static_cast<double>(cycles) / hops;
}

static double latency_in(size_t bytes) {
  std::vector<size_t> order(bytes / (4 * link_words));
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(1));
  void** const chain = zeros<void*>(bytes);
  std::vector<void*> links(bytes / sizeof(void*));
  for (size_t k = 0; k < order.size(); ++k)
    links[order[k] * link_words / 2] = chain + order[(k + 1) % order.size()] * link_words / 2;
  check(cudaMemcpy(chain, links.data(), bytes, cudaMemcpyHostToDevice));
  chase_global<<<1, 1024>>>(chain, order.size());
  const double cycles = cycles_a_hop();
  check(cudaFree(chain));
  return cycles;
}

// The longest chain whose loads take less than a quarter longer than those of a short one.
static double capacity(size_t step, double latency) {
  size_t bytes = 4 * step;
  while (latency_in(bytes + step) < 1.25 * latency) bytes += step;
  return static_cast<double>(bytes);
}

int main() {
  const auto l2_bytes = static_cast<size_t>(attribute(cudaDevAttrL2CacheSize));
  add_doubles<<<1, 1>>>(1);
  show("fp64_latency", cycles_a_hop());
  chase_shared<<<1, 1>>>(0);
  show("shared_latency", cycles_a_hop());
  const double l1 = latency_in(KiB), l2 = latency_in(l2_bytes / 4);
  show("l1_latency", l1);
  show("l2_latency", l2);
  show("dram_latency", latency_in(8 * l2_bytes));
  show("l1_kib", capacity(4 * KiB, l1) / KiB);
  show("l2_share", capacity(l2_bytes / 16, l2) / static_cast<double>(l2_bytes));
}
