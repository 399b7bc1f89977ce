// NVRTC, from the toolkit that is found when gpulab runs. Without one, gpulab can still start and
// say so.
#pragma once

#include <string>
#include <vector>

namespace gpulab::nvrtc {

// Such as "13.0".
std::string version();

struct Input {
  std::string included_as;
  std::string text;
};

struct Output {
  std::string symbol;  // Of the kernel.
  std::string ptx, cubin, log;
};

// The first input is the source, and the others are its headers. `kernel` may be empty, if none is
// wanted. The output is kept on disk, for the next run.
Output compile(const std::vector<Input>& inputs, const std::string& kernel,
               const std::vector<std::string>& options);

}  // namespace gpulab::nvrtc
