// gpulab's own kernels, compiled by NVRTC when they are first needed.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/program.hpp"

namespace gpulab {

class KernelLibrary {
 public:
  // `arch` is such as "sm_90a".
  explicit KernelLibrary(std::string arch) : arch_(std::move(arch)) {}

  // `file` is a path under src/kernels, and `name` may have template arguments.
  const Kernel& get(const std::string& file, const std::string& name);

 private:
  std::string arch_;
  std::map<std::pair<std::string, std::string>, Kernel> compiled_;
};

// The text of a file under src/kernels.
std::string_view kernel_source(std::string_view file);

// `file`, and then the headers of ours that it includes.
std::vector<std::string> kernel_files(const std::string& file);

}  // namespace gpulab
