// The CPU's side of kernels/common/churn.cuh.
#pragma once

#include "core/geometry.hpp"

namespace gpulab::labs {

// Any number of its steps come to one multiply and one add, so the check is quick.
class Churn {
 public:
  static constexpr unsigned multiplier = 1664525;

  explicit Churn(Index steps) {
    for (Index step = 0; step < steps; ++step) {
      scale_ *= multiplier;
      increments_ = increments_ * multiplier + 1;
    }
  }

  unsigned operator()(unsigned x, unsigned increment) const {
    return scale_ * x + increments_ * increment;
  }

 private:
  unsigned scale_ = 1;
  unsigned increments_ = 0;
};

}  // namespace gpulab::labs
