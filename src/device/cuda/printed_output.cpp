#include "device/cuda/printed_output.hpp"

#include <sys/mman.h>

#include <cstdio>

namespace gpulab::cuda {

PrintedOutput::PrintedOutput()
    : original_(dup(STDOUT_FILENO)), caught_(memfd_create("printf", MFD_CLOEXEC)) {
  std::fflush(stdout);
  dup2(caught_.number(), STDOUT_FILENO);
}

PrintedOutput::~PrintedOutput() {
  std::fflush(stdout);
  dup2(original_.number(), STDOUT_FILENO);
}

std::string PrintedOutput::text() const {
  std::fflush(stdout);
  lseek(caught_.number(), 0, SEEK_SET);
  std::string text;
  while (caught_.read_some(text)) continue;
  return text;
}

}  // namespace gpulab::cuda
