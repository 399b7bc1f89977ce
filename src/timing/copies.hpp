// How long a card takes to copy or to fill memory, once it has started.
#pragma once

#include "hardware/timings.hpp"
#include "results/estimate.hpp"
#include "timing/schedule.hpp"

namespace gpulab::timing {

struct Route {
  bool from_device = false, to_device = false;
  bool is_pageable = false;  // The CPU then has to copy the data to pinned memory, or out of it.

  Engine engine() const {
    return to_device == from_device ? Engine::none
           : to_device              ? Engine::to_device
                                    : Engine::to_host;
  }
};

double microseconds_to_copy(const GpuSpec& gpu, const Timings& timings, Route route, Index bytes);
double microseconds_to_fill(const GpuSpec& gpu, const Timings& timings, Index bytes);

}  // namespace gpulab::timing
