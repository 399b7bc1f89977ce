#include "support/kernels.hpp"

#include "compiler/user_file.hpp"

namespace gpulab::test {

KernelFile::KernelFile(const std::string& path, DeviceKind kind)
    : device_(open(kind)), kernels_(compile_user_file(path, device_->info().gpu.compiler_arch())) {}

Observations KernelFile::launch_packed(const std::string& kernel, const Shape& shape,
                                       const PackedArguments& arguments) {
  const auto found = std::ranges::find(kernels_, kernel, &Kernel::name);
  if (found == kernels_.end()) throw std::logic_error("no kernel " + kernel);
  return device_->observe(
      [&] {
        device_->launch({*found, shape.grid, shape.block, shape.shared_bytes}, arguments);
      },
      {kernel, timeout_seconds});
}

}  // namespace gpulab::test
