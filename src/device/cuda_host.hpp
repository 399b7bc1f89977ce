// What host code needs in order to call the CUDA runtime itself.
#pragma once

#include <functional>

struct CUstream_st;

namespace gpulab {

struct Kernel;

// cudaStream_t, without the runtime's header.
using Stream = CUstream_st*;

struct Host {
  Stream stream;                                   // The one that the variant's other steps use.
  std::function<const void*(const Kernel&)> load;  // Gives what cudaLaunchKernel takes.
};

using HostCode = std::function<void(const Host&)>;

}  // namespace gpulab
