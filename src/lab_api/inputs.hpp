// The random data that labs run on.
#pragma once

#include <cstdint>
#include <functional>

#include "core/geometry.hpp"

namespace gpulab {

// A bound on rounding cannot see one lost element among millions. So a lab that adds things up is
// also checked on data for which floating-point arithmetic is exact, with no tolerance at all.
enum class Trial { random, exact };

// What one element of an input is made from.
struct Draw {
  std::uint64_t bits;  // Random, from the seed.
  Index index;
  Index count;
  Trial trial;

  float between(float low, float high) const {
    return low + (high - low) * (static_cast<float>(bits >> 40) * 0x1p-24F);
  }
};

template <class T>
using Fill = std::function<T(const Draw&)>;

inline Fill<float> uniform(float low, float high) {
  return [=](const Draw& draw) { return draw.between(low, high); };
}

inline unsigned any_word(const Draw& draw) { return static_cast<unsigned>(draw.bits); }

// Terms for a sum. They average zero, which keeps partial sums small. In the exact trial they are
// 1 or -1, with one doubled if that makes the total odd, so that an answer of zero is never right.
inline float summands(const Draw& draw) {
  if (draw.trial == Trial::random) return draw.between(-1, 1);
  const float size = draw.index == 0 && draw.count % 2 == 0 ? 2 : 1;
  return size * static_cast<float>(static_cast<int>(draw.bits & 2) - 1);
}

}  // namespace gpulab
