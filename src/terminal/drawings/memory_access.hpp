#pragma once

#include "results/observations.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

// One warp's lanes over the sectors of global memory, or over the banks of shared memory.
std::string render_access(const AccessPicture& access, const Terminal& terminal);

// "0-15, 17, 20-31".
std::string lane_ranges(std::uint32_t lanes);

}  // namespace gpulab
