// Finding the sweeps among a lab's results, and their best points.
#pragma once

#include <span>

#include "results/result.hpp"

namespace gpulab {

// The rows of one variant that differ in one parameter, or two.
struct Sweep {
  std::string label;  // The variant, and what tells it from its other sweeps.
  std::vector<std::string> axes;
  std::vector<const Result*> points;
  // Where the points do different amounts of work, they are judged by their rate, not their time.
  bool is_by_rate = false;
  const Result* best = nullptr;  // Null if no point has a time.

  std::string unit() const;
  // These two are zero for a point that has no time.
  double figure(const Result& point) const;
  // The best point's is 1.
  double merit(const Result& point) const;

  // "best", or only "quickest" among different problems whose work the lab does not state.
  std::string_view superlative() const;
  bool is_tied_with_best(const Result& point) const;

  std::string name_of(const Result& point) const;
  std::vector<Value> values_along(std::size_t axis) const;
  // "The best is block=256, tied within noise with block=512."
  std::string verdict() const;
};

// `results` are of one lab on one device.
std::vector<Sweep> find_sweeps(std::span<const Result> results);

}  // namespace gpulab
