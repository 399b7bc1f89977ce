// For the labs whose subject is the CUDA runtime, and which therefore call it themselves.
#pragma once

#include "device/cuda/runtime.hpp"
#include "lab_api/lab.hpp"
#include "os/host.hpp"

namespace gpulab::labs {

// kernel<<<grid, block, shared, stream>>>(arguments...), for a kernel that was compiled at run
// time. Nothing converts the arguments, so each must be as wide as its parameter.
template <class... Args>
void launch_on(Stream stream, const void* kernel, Index grid, Index block, SharedBytes shared,
               Args... arguments) {
  std::array pointers{static_cast<void*>(&arguments)...};
  cuda::check(cudaLaunchKernel(kernel, grid, block, pointers.data(), shared.bytes, stream));
}

// The runtime tells the direction from the addresses.
inline void copy_on(Stream stream, float* to, const float* from, Index count) {
  cuda::check(cudaMemcpyAsync(to, from, count * sizeof(float), cudaMemcpyDefault, stream));
}

inline void wait_for(Stream stream) { cuda::check(cudaStreamSynchronize(stream)); }

// The median of three runs of `work`, by the host's clock. The stream is idle before each.
template <class Work>
double microseconds_of(Stream stream, Work work) {
  std::vector<double> samples;
  while (samples.size() < 3) {
    const auto start = std::chrono::steady_clock::now();
    work();
    samples.push_back(microseconds_since(start));
    wait_for(stream);
  }
  return summarise(samples).median;
}

}  // namespace gpulab::labs
