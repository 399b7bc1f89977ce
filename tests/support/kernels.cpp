#include "support/kernels.hpp"

#include "compiler/user_file.hpp"

namespace gpulab::test {

KernelFile::KernelFile(const std::string& path, DeviceKind kind)
    : device_(open(kind)), kernels_(compile_user_file(path, device_->info().gpu.compiler_arch())) {}

Analysis KernelFile::launch_packed(const std::string& kernel, const Shape& shape,
                                   const PackedArguments& arguments) {
  const auto found = std::ranges::find(kernels_, kernel, &Kernel::name);
  if (found == kernels_.end()) throw std::logic_error("no kernel " + kernel);
  const Commands commands = [&] {
    device_->launch({*found, shape.grid, shape.block, shape.shared_bytes}, arguments);
  };
  const Watch watch{kernel, timeout_seconds};
  if (Analyser* const analyser = device_->analyser()) return analyser->analyse(commands, watch, {});
  return {device_->run(commands, watch)};
}

}  // namespace gpulab::test
