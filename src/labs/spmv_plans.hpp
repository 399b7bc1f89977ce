// How the last two variants of spmv divide a matrix. A program does this once and multiplies many
// times, so it is not timed.
#pragma once

#include <mutex>
#include <set>

#include "labs/sparse_matrices.hpp"

namespace gpulab::labs {

// For kernels/spmv/balanced.cu.
struct Shares {
  std::vector<unsigned> words;  // The four of each Share.
  std::vector<unsigned> split_rows;

  Shares(const Sparse& a, unsigned most) {
    for (unsigned row = 0, end = 0; row < a.rows(); row = std::max(end, row + 1)) {
      const unsigned first = a.starts[row];
      for (end = row; end < a.rows() && end - row < most && a.starts[end + 1] - first <= most;)
        ++end;
      if (end > row) {
        words.insert(words.end(), {row, end - row, first, a.starts[end] - first});
        continue;
      }
      split_rows.push_back(row);
      for (unsigned k = first; k < a.starts[row + 1]; k += most)
        words.insert(words.end(), {row, 1, k, std::min(most, a.starts[row + 1] - k)});
    }
  }

  Index count() const { return std::ssize(words) / 4; }
};

// The lines of x that a warp reads for 32 neighbouring non-zeros, as a mean over samples.
inline Index lines_per_request(const Sparse& a) {
  constexpr Index samples = 64, floats_in_line = 32;
  std::set<std::pair<Index, Index>> lines;
  for (Index sample = 0; sample < samples; ++sample) {
    const Index first = a.non_zeros() * sample / samples;
    for (Index k = first; k < std::min(first + warp_size, a.non_zeros()); ++k)
      lines.emplace(sample, a.column_of(k) / floats_in_line);
  }
  return std::ssize(lines) / samples;
}

// For kernels/spmv/tuned.cu.
class Panels {
 public:
  struct Entry {
    unsigned column;
    std::uint16_t place;  // Of its sum, within its panel.
    float value;
  };

  // There are `count` of them, or more where one would have over `most_rows`.
  Panels(std::shared_ptr<const Sparse> matrix, Index count, Index most_rows)
      : a_(std::move(matrix)) {
    const Index quota = ceil_div(a_->non_zeros(), count);
    for (Index row = 0; row < a_->rows();) {
      const Index goal = (a_->starts[row] / quota + 1) * quota;
      const Index end = std::ranges::lower_bound(a_->starts, goal) - a_->starts.begin();
      const Index rows = std::min({end, row + most_rows, a_->rows()}) - row;
      firsts_.push_back(a_->starts[row]);
      first_rows.push_back(row += rows);
      add_spares(std::ssize(firsts_) - 1);
    }
    sorted_ = std::vector<Sorted>(firsts_.size());
  }

  // A panel is sorted when it is first read, since an estimate reads only a few.
  const Entry& operator[](Index k) {
    const Index panel = std::ranges::upper_bound(firsts_, k) - firsts_.begin() - 1;
    std::call_once(sorted_[panel].once, [&] { sorted_[panel].entries = by_column(panel); });
    return sorted_[panel].entries[k - firsts_[panel]];
  }

  std::vector<unsigned> first_rows{0}, first_spares{0};  // Each ends with the whole count.
  std::vector<unsigned> rows_of_spares;
  Index most_sums = 0;  // Of one panel.

 private:
  struct Sorted {
    std::once_flag once;
    std::vector<Entry> entries;
  };

  Index height_of(Index panel) const { return first_rows[panel + 1] - first_rows[panel]; }
  Index non_zeros_of(Index panel) const {
    return a_->starts[first_rows[panel + 1]] - firsts_[panel];
  }

  // No sum gets over a thousandth of a large panel's non-zeros.
  Index spares_of(Index row, Index panel) const {
    const Index most = std::max<Index>(non_zeros_of(panel) / 1024, warp_size);
    return (a_->length_of(row) - 1) / most;
  }

  void add_spares(Index panel) {
    for (Index row = first_rows[panel]; row < first_rows[panel + 1]; ++row)
      rows_of_spares.insert(rows_of_spares.end(), spares_of(row, panel), row);
    most_sums =
        std::max(most_sums, height_of(panel) + std::ssize(rows_of_spares) - first_spares.back());
    first_spares.push_back(rows_of_spares.size());
  }

  std::vector<Entry> by_column(Index panel) const {
    std::vector<Entry> entries;
    entries.reserve(non_zeros_of(panel));
    Index first_spare = height_of(panel);
    for (Index row = first_rows[panel]; row < first_rows[panel + 1]; ++row) {
      const Index spares = spares_of(row, panel);
      for (Index k = a_->starts[row]; k < a_->starts[row + 1]; ++k) {
        const Index turn = k % (spares + 1);
        const Index place = turn < spares ? first_spare + turn : row - first_rows[panel];
        entries.push_back({a_->column_of(k), static_cast<std::uint16_t>(place), a_->value_of(k)});
      }
      first_spare += spares;
    }
    std::ranges::stable_sort(entries, {}, &Entry::column);
    return entries;
  }

  std::shared_ptr<const Sparse> a_;
  std::vector<Index> firsts_;  // Of each panel among the non-zeros.
  std::vector<Sorted> sorted_;
};

}  // namespace gpulab::labs
