#pragma once

#include <string>
#include <string_view>

namespace gpulab {

// Kernels that launch kernels call a runtime that lives on the GPU. This links it into their
// relocatable cubin.
std::string link_device_runtime(std::string_view cubin, const std::string& arch);

}  // namespace gpulab
