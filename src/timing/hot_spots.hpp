// L2 is cut into slices, each of which serves its own addresses. Writes that crowd on a few
// addresses leave the other slices idle.
#pragma once

#include "timing/sample.hpp"

namespace gpulab::timing {

// How many times longer the stores or the atomics take than they would if they were spread evenly.
// `blocks` stand for `scale` times as many.
double crowding_of(Role role, const Records& blocks, double scale,
                   const std::vector<MachineOp>& ops, const Timings& timings);

}  // namespace gpulab::timing
