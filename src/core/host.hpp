#pragma once

#include "core/geometry.hpp"

namespace gpulab {

// How much more memory this process can use without swapping.
Index free_host_bytes();

}  // namespace gpulab
