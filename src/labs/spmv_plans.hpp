// How the last two variants of spmv divide a matrix. A program does this once and multiplies many
// times, so it is not timed.
#pragma once

#include <mutex>
#include <ranges>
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

// Whether 32 neighbouring non-zeros read at least half as many lines of x as they could.
inline bool is_scattered(const Sparse& a) {
  constexpr Index samples = 64, floats_in_line = 32;
  std::set<std::pair<Index, Index>> lines;
  for (Index sample = 0; sample < samples; ++sample) {
    const Index first = a.non_zeros() * sample / samples;
    for (Index k = first; k < std::min(first + warp_size, a.non_zeros()); ++k)
      lines.emplace(sample, a.column_of(k) / floats_in_line);
  }
  return 2 * std::ssize(lines) >= samples * std::min<Index>(warp_size, a.columns / floats_in_line);
}

// For kernels/spmv/tuned.cu.
class Panels {
 public:
  struct Panel {
    unsigned first_row, rows, first, count, first_spare, spares;
  };

  struct Entry {
    unsigned column;
    std::uint16_t place;  // Of its sum, within its panel.
    float value;
  };

  // There are at most `count` of them, or more where one would have over `most_rows`.
  Panels(std::shared_ptr<const Sparse> matrix, Index count, Index most_rows, Index most_spares)
      : a_(std::move(matrix)), most_spares_(most_spares) {
    // The largest panel decides the time, so it is as small as can be.
    const auto sizes = std::views::iota(a_->longest_row(), a_->non_zeros() + 1);
    const Index size = *std::ranges::partition_point(
        sizes, [&](Index each) { return count_of_size(each) > count; });
    for (Index row = 0; row < a_->rows(); row += list_.back().rows)
      add(row, std::min(end_of_panel(row, size), row + most_rows));
    sorted_ = std::vector<Sorted>(list_.size());
  }

  const std::vector<Panel>& list() const { return list_; }
  std::vector<unsigned> words() const {
    std::vector<unsigned> words;
    for (const auto& [first_row, rows, first, count, first_spare, spares] : list_)
      words.insert(words.end(), {first_row, rows, first, count, first_spare, spares});
    return words;
  }
  const std::vector<unsigned>& rows_of_spares() const { return rows_of_spares_; }

  // A panel is sorted when it is first read, since an estimate reads only a few.
  const Entry& operator[](Index k) {
    const auto panel = std::ranges::upper_bound(list_, k, {}, &Panel::first) - 1;
    Sorted& sorted = sorted_[panel - list_.begin()];
    std::call_once(sorted.once, [&] { sorted.entries = by_column(*panel); });
    return sorted.entries[k - panel->first];
  }

 private:
  struct Sorted {
    std::once_flag once;
    std::vector<Entry> entries;
  };

  Index end_of_panel(Index first_row, Index size) const {
    return a_->row_of(a_->starts[first_row] + size);
  }

  Index count_of_size(Index size) const {
    Index count = 0;
    for (Index row = 0; row < a_->rows(); row = end_of_panel(row, size)) ++count;
    return count;
  }

  // Up to 8 non-zeros are quicker on one sum than on spares.
  Index spares_of(Index row, const Panel& panel) const {
    const Index most_for_a_sum = std::max<Index>(ceil_div(panel.count, most_spares_), 8);
    return (a_->length_of(row) - 1) / most_for_a_sum;
  }

  void add(unsigned first_row, unsigned end_row) {
    Panel panel{first_row, end_row - first_row, a_->starts[first_row],
                a_->starts[end_row] - a_->starts[first_row],
                static_cast<unsigned>(rows_of_spares_.size())};
    for (unsigned row = first_row; row < end_row; ++row)
      rows_of_spares_.insert(rows_of_spares_.end(), spares_of(row, panel), row);
    panel.spares = rows_of_spares_.size() - panel.first_spare;
    list_.push_back(panel);
  }

  std::vector<Entry> by_column(const Panel& panel) const {
    std::vector<Entry> entries;
    entries.reserve(panel.count);
    Index first_spare = panel.rows;
    for (Index row = panel.first_row; row < panel.first_row + panel.rows; ++row) {
      const Index spares = spares_of(row, panel);
      for (Index k = a_->starts[row]; k < a_->starts[row + 1]; ++k) {
        const Index turn = k % (spares + 1);
        const Index place = turn < spares ? first_spare + turn : row - panel.first_row;
        entries.push_back({a_->column_of(k), static_cast<std::uint16_t>(place), a_->value_of(k)});
      }
      first_spare += spares;
    }
    std::ranges::stable_sort(entries, {}, &Entry::column);
    return entries;
  }

  std::shared_ptr<const Sparse> a_;
  Index most_spares_;  // Of one panel.
  std::vector<Panel> list_;
  std::vector<unsigned> rows_of_spares_;
  std::vector<Sorted> sorted_;
};

}  // namespace gpulab::labs
