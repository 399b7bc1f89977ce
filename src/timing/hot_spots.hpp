// L2 is cut into slices, each of which serves its own addresses. Writes that crowd on a few
// addresses leave the other slices idle.
#pragma once

#include "timing/sample.hpp"

namespace gpulab::timing {

// The result of an atomic takes so many times as long as that of a load from L2.
inline constexpr double atomic_round_trips = 1.4;

// In both of these, the sample's typical blocks stand for `scale` times as many.

// How many times longer the stores or the atomics take than they would if they were spread evenly.
double crowding_of(Role role, const Sample& sample, double scale, const std::vector<MachineOp>& ops,
                   const Timings& timings);

// The least time for loops round atomicCAS. In the emulator they hardly ever have to try again.
double microseconds_of_retries(const Sample& sample, double scale,
                               const std::vector<MachineOp>& ops, const GpuSpec& gpu,
                               const Timings& timings);

// For how many atomics' time a request holds a slice. Additions of floats to one word wait for each
// other's results.
double turns_of(const MachineOp& op, const LineUse& use, const Timings& timings);

}  // namespace gpulab::timing
