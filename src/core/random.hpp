#pragma once

#include <cstdint>

namespace gpulab {

// The SplitMix64 generator at step `counter`. Any element of a random array can be computed
// alone, so the array is the same on any number of cores.
constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t counter) {
  std::uint64_t bits = seed + (counter + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace gpulab
