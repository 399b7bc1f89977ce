// The matrices of the spmv lab. A large one is described, not stored, so that an estimate is quick.
#pragma once

#include <numeric>

#include "lab_api/lab.hpp"
#include "user_data/matrix_market.hpp"

namespace gpulab::labs {

struct Sparse {
  Index columns;
  std::vector<unsigned> starts;  // Of each row among the non-zeros, and then their count.
  std::function<unsigned(Index)> column_of;
  std::function<float(Index)> value_of;

  Index rows() const { return std::ssize(starts) - 1; }
  Index non_zeros() const { return starts.back(); }
  Index length_of(Index row) const { return starts[row + 1] - starts[row]; }
  Index longest_row() const {
    Index longest = 0;
    for (Index row = 0; row < rows(); ++row) longest = std::max(longest, length_of(row));
    return longest;
  }
  unsigned row_of(Index k) const {
    return std::ranges::upper_bound(starts, k) - starts.begin() - 1;
  }
};

// A row has 16 non-zeros on average, and each is a small whole number. A column may occur twice in
// it.
inline Sparse made_matrix(Index n, const std::string& kind) {
  constexpr Index usual_length = 16;
  Sparse matrix{n, {0}};
  for (Index row = 0; row < n; ++row) {
    const double chance = static_cast<double>(1 + (random_bits(1, row) >> 11)) * 0x1p-53;
    const Index length = kind == "power-law"
                             ? static_cast<Index>(0.5 * usual_length / std::sqrt(chance))
                             : usual_length;
    matrix.starts.push_back(matrix.starts.back() + std::min(length, n));
  }
  matrix.column_of = [n, is_banded = kind == "banded"](Index k) -> unsigned {
    return (is_banded ? k / usual_length + k % usual_length : random_bits(2, k)) % n;
  };
  matrix.value_of = [](Index k) { return static_cast<float>(1 + random_bits(3, k) % 4); };
  return matrix;
}

inline Sparse users_matrix(const std::string& file) {
  const auto read = std::make_shared<const SparseMatrix>(read_matrix_market(file));
  Sparse matrix{read->columns, std::vector<unsigned>(read->rows + 1),
                [=](Index k) { return read->entries[k].column; },
                [=](Index k) { return read->entries[k].value; }};
  for (const SparseMatrix::Entry& entry : read->entries) ++matrix.starts[entry.row + 1];
  std::partial_sum(matrix.starts.begin(), matrix.starts.end(), matrix.starts.begin());
  return matrix;
}

}  // namespace gpulab::labs
