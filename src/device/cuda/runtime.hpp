// The CUDA runtime's errors as exceptions, and owners for its handles.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <type_traits>

namespace gpulab::cuda {

// Throws a DeviceFault if a kernel crashed, and a MachineError for any other failure.
void check(cudaError_t status);

template <auto Destroy>
struct Destroyer {
  template <class Handle>
  void operator()(Handle handle) const {
    Destroy(handle);
  }
};

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Destroy>>;

using OwnedStream = Owned<cudaStream_t, cudaStreamDestroy>;
using Event = Owned<cudaEvent_t, cudaEventDestroy>;
using Library = Owned<cudaLibrary_t, cudaLibraryUnload>;
using Allocation = Owned<void*, cudaFree>;
using PinnedAllocation = Owned<void*, cudaFreeHost>;

OwnedStream make_stream();
Event make_event();
Allocation allocate(std::size_t bytes);
Allocation allocate_unified(std::size_t bytes);
PinnedAllocation allocate_pinned(std::size_t bytes);

}  // namespace gpulab::cuda
