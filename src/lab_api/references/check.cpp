#include "lab_api/references/check.hpp"

#include <algorithm>
#include <bit>

namespace gpulab {

double sum_tolerance(Index terms, double norm, double sum) {
  constexpr double unit_roundoff = 0x1p-24;
  constexpr double margin = 8;
  const double largest_partial_sum = std::max(norm, std::abs(sum));
  return margin * unit_roundoff * std::sqrt(static_cast<double>(terms)) * largest_partial_sum;
}

bool Mismatch::is_unwritten() const {
  constexpr std::uint32_t poison = ~std::uint32_t{0};
  return actual == poison || std::bit_cast<std::uint32_t>(static_cast<float>(actual)) == poison;
}

void Verdict::merge(const Verdict& other) {
  if (other.max_error > max_error) {
    max_error = other.max_error;
    tolerance = other.tolerance;
  }
  wrong += other.wrong;
  mismatches.insert(mismatches.end(), other.mismatches.begin(), other.mismatches.end());
  std::ranges::sort(mismatches, {}, &Mismatch::index);
  mismatches.resize(std::min(std::ssize(mismatches), most_kept));
  if (method.empty()) method = other.method;
}

}  // namespace gpulab
