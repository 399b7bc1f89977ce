#pragma once

#include <chrono>

#include "core/geometry.hpp"

namespace gpulab {

// How much more memory this process can use without swapping.
Index free_host_bytes();

inline double microseconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
      .count();
}

template <class Work>
double microseconds_taken(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return microseconds_since(start);
}

}  // namespace gpulab
