#include "device/cuda/runtime.hpp"

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "device/device.hpp"

namespace gpulab::cuda {
namespace {

[[noreturn]] void fault(FindingKind kind, cudaError_t status) {
  throw DeviceFault{{.kind = kind,
                     .message = fmt::format("the GPU stopped the kernel: {}; --device emu names "
                                            "the line",
                                            cudaGetErrorString(status))}};
}

}  // namespace

// A fault is an error that sticks to the process, so the worker must be replaced.
void check(cudaError_t status) {
  switch (status) {
    case cudaSuccess: return;
    case cudaErrorIllegalAddress:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorContained:
    case cudaErrorHardwareStackError: fault(FindingKind::out_of_bounds, status);
    case cudaErrorMisalignedAddress: fault(FindingKind::misaligned, status);
    case cudaErrorAssert:
    case cudaErrorIllegalInstruction:
    case cudaErrorTensorMemoryLeak:
    case cudaErrorMpsClientTerminated:
    case cudaErrorExternalDevice:
    case cudaErrorLaunchFailure: fault(FindingKind::assertion, status);
    case cudaErrorLaunchTimeout:
      throw DeviceFault{{.kind = FindingKind::timeout,
                         .message = "this GPU also drives a display, whose watchdog stops a kernel "
                                    "after a few seconds; choose a smaller size"}};
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorNoKernelImageForDevice:
      cudaGetLastError();
      throw MachineError(
          "this build has no machine code of it for this GPU, and the driver cannot make any; "
          "update the driver, or build gpulab on this machine");
    default:
      cudaGetLastError();  // Or the next launch would report it again.
      throw MachineError("CUDA: {}", cudaGetErrorString(status));
  }
}

OwnedStream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreate(&stream));
  return OwnedStream(stream);
}

Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event));
  return Event(event);
}

Allocation allocate(std::size_t bytes) {
  void* memory = nullptr;
  const cudaError_t status = cudaMalloc(&memory, bytes);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    throw MachineError("the GPU has no room for {} more; choose a smaller size",
                       format_bytes(static_cast<double>(bytes)));
  }
  check(status);
  return Allocation(memory);
}

Allocation allocate_unified(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMallocManaged(&memory, bytes));
  return Allocation(memory);
}

PinnedAllocation allocate_pinned(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMallocHost(&memory, bytes));
  return PinnedAllocation(memory);
}

}  // namespace gpulab::cuda
