#pragma once

#include <string>

#include "os/descriptor.hpp"

namespace gpulab::cuda {

// Catches what kernels print, which the driver writes to our standard output, for as long as it
// lives. Left alone, that would end up among the JSON.
class PrintedOutput {
 public:
  PrintedOutput();
  PrintedOutput(const PrintedOutput&) = delete;
  PrintedOutput& operator=(const PrintedOutput&) = delete;
  ~PrintedOutput();

  std::string text() const;

 private:
  Descriptor original_;
  Descriptor caught_;
};

}  // namespace gpulab::cuda
