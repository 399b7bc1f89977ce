#pragma once

#include <map>

#include "compiler/kernel_library.hpp"
#include "device/cuda/runtime.hpp"
#include "device/device.hpp"

namespace gpulab::cuda {

// Loads compiled kernels onto the GPU, and launches them on one stream.
class Launcher {
 public:
  explicit Launcher(const GpuSpec& gpu)
      : gpu_(gpu), helpers_(KernelLibrary::built_in(gpu.compiler_arch())) {}

  Stream stream() const { return stream_.get(); }

  // Waits for all that was launched. Past the timeout, it throws a DeviceFault.
  void wait();
  void set_timeout(double seconds) { timeout_seconds_ = seconds; }
  bool is_hung() const { return is_hung_; }

  cudaKernel_t load(const Kernel& kernel);
  int blocks_per_sm(const LaunchShape& shape);
  void* variable(const Kernel& kernel, const std::string& name);
  void launch(const LaunchShape& shape, void** arguments, Stream on);

  // Launches one of the kernels in support/helpers.cu, which take any shape.
  template <class... Args>
  void launch_helper(const std::string& name, Index threads, Args... arguments) {
    constexpr Index block = 256;
    const Index blocks = std::min<Index>(ceil_div(threads, block), Index{8} * gpu_.sm_count);
    std::array<void*, sizeof...(Args)> pointers{&arguments...};
    launch({helpers_.get("support/helpers.cu", name), blocks, std::min(threads, block)},
           pointers.data(), stream());
  }

 private:
  struct LoadedProgram {
    Library library;
    std::map<std::string, cudaKernel_t> kernels;
  };

  GpuSpec gpu_;
  KernelLibrary helpers_;
  OwnedStream stream_ = make_stream();
  std::map<std::shared_ptr<const Program>, LoadedProgram> loaded_;
  double timeout_seconds_ = 0;
  bool is_hung_ = false;
};

}  // namespace gpulab::cuda
