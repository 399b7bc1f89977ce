// A course's kernels, compiled by NVRTC when they are first needed.
#pragma once

#include "compiler/program.hpp"
#include "core/embedded.hpp"

namespace gpulab {

class KernelLibrary {
 public:
  // `arch` is such as "sm_90a".
  KernelLibrary(std::string arch, Files files) : arch_(std::move(arch)), files_(std::move(files)) {}

  // gpulab's own, such as those that devices need for themselves.
  static KernelLibrary built_in(std::string arch) {
    return {std::move(arch), files_under(embedded_files(), kernel_folder)};
  }

  // `name` may have template arguments. Throws a CompileError if the file is at fault.
  const Kernel& get(const std::string& file, const std::string& name);
  // The same for a teacher's file, which goes to nvcc like any user's.
  const Kernel& get_from_disk(const std::string& file, const std::string& name);
  // The values of constant expressions at the end of `file`. In OpenCL C, each must be the name of
  // a number that is #defined.
  const std::vector<Index>& evaluate(const std::string& file,
                                     const std::vector<std::string>& expressions);

 private:
  std::string arch_;
  Files files_;
  std::map<std::pair<std::string, std::string>, Kernel> compiled_;
  std::map<std::pair<std::string, std::vector<std::string>>, std::vector<Index>> evaluated_;
};

// `file`, and then those of `files` that it includes.
std::vector<std::string> with_its_headers(const Files& files, const std::string& file);

}  // namespace gpulab
