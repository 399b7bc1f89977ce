#pragma once

struct CUstream_st;

namespace gpulab {

// cudaStream_t, without the runtime's header.
using Stream = CUstream_st*;

}  // namespace gpulab
