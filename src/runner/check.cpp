#include "runner/check.hpp"

#include <algorithm>

namespace gpulab {

double sum_tolerance(Index terms, double norm, double sum) {
  constexpr double unit_roundoff = 0x1p-24;
  constexpr double margin = 8;
  const double largest_partial_sum = std::max(norm, std::abs(sum));
  return margin * unit_roundoff * std::sqrt(static_cast<double>(terms)) * largest_partial_sum;
}

void Verdict::merge(const Verdict& other) {
  if (other.max_error > max_error) {
    max_error = other.max_error;
    tolerance = other.tolerance;
  }
  wrong += other.wrong;
  if (other.first_mismatch &&
      (!first_mismatch || other.first_mismatch->index < first_mismatch->index)) {
    first_mismatch = other.first_mismatch;
  }
  if (method.empty()) method = other.method;
}

}  // namespace gpulab
