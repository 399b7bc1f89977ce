// The calls of the CUDA runtime that a lab's host code makes. On a GPU each is the call that its
// comment names: see cuda/cuda_host.cpp. On the emulator they go on a modelled timeline.
#pragma once

#include <cuda.h>

#include <array>
#include <functional>
#include <memory>
#include <span>

#include "device/launch.hpp"
#include "device/stream.hpp"

struct CUevent_st;

namespace gpulab {

using OwnedStream = std::shared_ptr<CUstream_st>;
using Event = std::shared_ptr<CUevent_st>;

class Host;
using HostCode = std::function<void(Host&)>;

enum class Processor { cpu, gpu };

// For Hopper's TMA: halves or floats with rows `pitch` apart, and the boxes to copy out of
// them. A box has rows of 128 bytes, swizzled.
struct BoxedMatrix {
  void* matrix;
  Index element_bytes, rows, cols, pitch;
  unsigned box_rows;
};

class Host {
 public:
  virtual ~Host() = default;

  // The one that the variant's other steps use.
  virtual Stream stream() = 0;
  virtual OwnedStream make_stream() = 0;  // cudaStreamCreate
  virtual Event make_event() = 0;         // cudaEventCreate

  // kernel<<<grid, block, shared, stream>>>(arguments...). Nothing converts the arguments, so each
  // must be as wide as its parameter.
  template <class... Args>
  void launch(Stream stream, const LaunchShape& shape, Args... arguments) {
    std::array pointers{static_cast<void*>(&arguments)...};
    launch_with(stream, shape, pointers.data());
  }

  // cudaMemcpyAsync, which tells the direction from the addresses.
  virtual void copy(Stream stream, float* to, const float* from, Index count) = 0;
  // cudaMemPrefetchAsync
  virtual void prefetch(Stream stream, std::span<const float> unified, Processor to) = 0;
  // The CPU reads a word of each page, which brings unified memory back to it.
  virtual void use(std::span<const float> data) = 0;

  virtual void wait_for(Stream stream) = 0;                             // cudaStreamSynchronize
  virtual void record(const Event& event, Stream stream) = 0;           // cudaEventRecord
  virtual void make_wait(Stream stream, const Event& event) = 0;        // cudaStreamWaitEvent
  virtual double microseconds(const Event& from, const Event& to) = 0;  // cudaEventElapsedTime

  // What `queue` launches on stream() is written down and not run: cudaStreamBeginCapture. The
  // result launches all of that as one graph: cudaGraphLaunch.
  virtual HostCode capture(const HostCode& queue) = 0;

  virtual CUtensorMap tensor_map(const BoxedMatrix& boxed) = 0;  // cuTensorMapEncodeTiled

  // How long the calls take the host, if the GPU is idle at first.
  virtual double microseconds_of(const HostCode& calls) = 0;

 private:
  virtual void launch_with(Stream stream, const LaunchShape& shape, void** arguments) = 0;
};

}  // namespace gpulab
