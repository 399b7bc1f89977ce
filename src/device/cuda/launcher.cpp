#include "device/cuda/launcher.hpp"

#include <fmt/core.h>

#include <chrono>
#include <thread>

namespace gpulab::cuda {
namespace {

dim3 to_dim3(Dim3 shape) {
  return {static_cast<unsigned>(shape.x), static_cast<unsigned>(shape.y),
          static_cast<unsigned>(shape.z)};
}

}  // namespace

cudaKernel_t Launcher::load(const Kernel& kernel) {
  LoadedProgram& program = loaded_[kernel.program];
  if (!program.library) {
    cudaLibrary_t library = nullptr;
    check(cudaLibraryLoadData(&library, kernel.program->cubin.data(), nullptr, nullptr, 0, nullptr,
                              nullptr, 0));
    program.library.reset(library);
  }

  cudaKernel_t& handle = program.kernels[kernel.symbol];
  if (handle == nullptr) {
    check(cudaLibraryGetKernel(&handle, program.library.get(), kernel.symbol.c_str()));
    // A block gets more than 48 KiB of shared memory only if its kernel asks.
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, handle));
    check(cudaFuncSetAttribute(
        handle, cudaFuncAttributeMaxDynamicSharedMemorySize,
        static_cast<int>(gpu_.max_shared_per_block - attributes.sharedSizeBytes)));
  }
  return handle;
}

void Launcher::wait() {
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::duration<double>(timeout_seconds_);
  while (cudaStreamQuery(stream()) == cudaErrorNotReady) {
    is_hung_ = std::chrono::steady_clock::now() > deadline;
    if (is_hung_) {
      throw DeviceFault{{.kind = FindingKind::timeout,
                         .message = fmt::format("the kernel had not ended after {} s; --timeout "
                                                "allows more, and --device emu shows where it is",
                                                timeout_seconds_)}};
    }
    std::this_thread::yield();
  }
  check(cudaDeviceSynchronize());
}

int Launcher::blocks_per_sm(const LaunchShape& shape) {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, load(shape.kernel),
                                                      static_cast<int>(shape.block.count()),
                                                      shape.dynamic_shared_bytes));
  return blocks;
}

void* Launcher::variable(const Kernel& kernel, const std::string& name) {
  load(kernel);
  void* address = nullptr;
  check(
      cudaLibraryGetGlobal(&address, nullptr, loaded_[kernel.program].library.get(), name.c_str()));
  return address;
}

void Launcher::launch(const LaunchShape& shape, void** arguments, Stream on) {
  cudaLaunchAttribute early{.id = cudaLaunchAttributeProgrammaticStreamSerialization,
                            .val{.programmaticStreamSerializationAllowed = 1}};
  const cudaLaunchConfig_t config{
      .gridDim = to_dim3(shape.grid),
      .blockDim = to_dim3(shape.block),
      .dynamicSmemBytes = static_cast<std::size_t>(shape.dynamic_shared_bytes),
      .stream = on,
      .attrs = &early,
      .numAttrs = shape.starts_early && gpu_.capability >= 90 ? 1U : 0U};
  check(cudaLaunchKernelExC(&config, load(shape.kernel), arguments));
}

}  // namespace gpulab::cuda
