// The shared libraries that gpulab puts into a user's program. The build embeds them.
#pragma once

#include <string_view>

namespace gpulab {

std::string_view standin_library();
// It does nothing if the toolkit that gpulab was built with had no CUPTI.
std::string_view tracer_library();

}  // namespace gpulab
