// The wrong elements of an output, seen as a rectangle in which patterns show.
#pragma once

#include "exercises/trial_run.hpp"

namespace gpulab::exercises {

class WrongCells {
 public:
  // It is empty if the kernel was stopped, since then the output tells nothing.
  WrongCells(const TrialRun& run, const ExerciseSpec& exercise, Dim3 tile);

  bool empty() const { return cells_.empty(); }

  // What they have in common.
  bool are_everything() const { return std::ssize(cells_) == layout_.count; }
  bool are_unwritten() const;
  bool are_nan() const;
  bool are_zero() const;
  bool are_all_alike() const;
  bool are_nearly_right() const;
  bool are_past_the_list() const;
  bool are_all_but_the_first_tile() const;
  bool repeat_in_each_tile() const;
  bool lie_in_partial_tiles() const;
  bool lie_on_the_border() const;
  bool are_transposed() const;
  bool are_shifted_by_one() const;

  std::vector<WrongCell> first_few() const;
  // Sets the map and its caption, if there is more to see than one element.
  void draw(Diagnosis& diagnosis) const;

 private:
  Dim3 place_of(const Mismatch& cell) const { return shape_.at(cell.index); }
  bool all(const std::function<bool(const Mismatch&)>& holds) const;
  // Whether nearly all hold the value that belongs at `source(index)`.
  bool come_from(const std::function<Index(Index)>& source) const;

  std::span<const Mismatch> cells_;
  const BufferLayout& layout_;
  std::string size_;
  Dim3 shape_, tile_;
  bool is_tiled_ = false;  // Each block has a part of it to write.
  bool is_flat_;
};

}  // namespace gpulab::exercises
