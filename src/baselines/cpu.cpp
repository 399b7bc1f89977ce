#include "baselines/cpu.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

// The function is compiled for each of these, and the best is picked when gpulab starts.
#ifdef __x86_64__
#define FOR_EACH_CPU __attribute__((target_clones("avx512f", "fma", "default")))
#else
#define FOR_EACH_CPU
#endif

namespace gpulab::baselines {
namespace {

// Enough independent elements to keep the multipliers busy, and few enough to stay in registers.
constexpr Index batch = 112;

FOR_EACH_CPU void multiply_add_batches(const float* in, float* out, Index count, float multiplier,
                                       Index steps) {
  Index first = 0;
  for (; first + batch <= count; first += batch) {
    std::array<float, batch> values;
    std::copy_n(in + first, batch, values.begin());
    for (Index step = 0; step < steps; ++step) {
      for (float& x : values) x = x * multiplier + 1;
    }
    std::ranges::copy(values, out + first);
  }
  std::copy(in + first, in + count, out + first);
  for (Index step = 0; step < steps; ++step) {
    for (Index i = first; i < count; ++i) out[i] = out[i] * multiplier + 1;
  }
}

}  // namespace

int cpu_threads() {
  int threads = 0;
#pragma omp parallel reduction(+ : threads)
  ++threads;
  return threads;
}

void multiply_add(std::span<const float> in, std::span<float> out, float multiplier, Index steps) {
  constexpr Index worth_a_thread = 1 << 16;  // Multiply-adds.
  const Index count = std::ssize(in);
  const Index share = round_up(ceil_div(worth_a_thread, steps), batch);
#pragma omp parallel for if (count > share)
  for (Index first = 0; first < count; first += share) {
    multiply_add_batches(&in[first], &out[first], std::min(share, count - first), multiplier,
                         steps);
  }
}

float xorshift(float seed, Index steps) {
  auto x = static_cast<std::uint32_t>(seed);
  for (Index step = 0; step < steps; ++step) {
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
  }
  return static_cast<float>(x);
}

}  // namespace gpulab::baselines
