// What only some devices can do: real hardware measures, and the emulator explains.
#pragma once

#include <functional>

#include "device/cuda_host.hpp"
#include "results/observations.hpp"

namespace gpulab {

// Calls that queue work on a device.
using Commands = std::function<void()>;

// How a run is watched.
struct Watch {
  std::string name;  // Of the NVTX range that a profiler shows.
  double timeout_seconds = 0;
  RunOrder order;  // Only the emulator can choose it.
};

enum class Cache { cold, warm };

constexpr auto names_of(Cache /*tag*/) { return std::to_array<std::string_view>({"cold", "warm"}); }

// The host's clock also counts what the host does, and runs until the device has finished.
enum class Clock { device, host };

class Timer {
 public:
  // Runs the commands once, and returns the microseconds that they took.
  virtual double time(const Commands& commands, Cache cache, Clock clock) = 0;

 protected:
  ~Timer() = default;
};

class Analyser {
 public:
  // As Device::run, but with every check and counter on, which is far slower.
  virtual Analysis analyse(const Commands& commands, const Watch& watch,
                           const std::optional<TraceRequest>& trace) = 0;

 protected:
  ~Analyser() = default;
};

class CudaRuntime {
 public:
  // Runs host code that calls CUDA itself. It may be one of the Commands.
  virtual void call(const HostCode& code) = 0;

 protected:
  ~CudaRuntime() = default;
};

}  // namespace gpulab
