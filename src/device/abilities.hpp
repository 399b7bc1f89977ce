// What only some devices can do: real hardware measures, and the emulator explains.
#pragma once

#include <functional>
#include <span>
#include <stop_token>

#include "device/host.hpp"
#include "results/observations.hpp"

namespace gpulab {

// Calls that queue work on a device.
using Commands = std::function<void()>;

// The host's clock also counts what the host does, and runs until the device has finished.
enum class Clock { device, host };

// How a run is watched.
struct Watch {
  std::string name;  // Of the NVTX range that a profiler shows.
  double timeout_seconds = 0;
  RunOrder order;               // Only the emulator can choose it.
  Clock clock = Clock::device;  // That the emulator estimates by.
  std::stop_token stop;         // Ends a sample that is no longer wanted.
};

enum class Cache { cold, warm };

constexpr auto names_of(Cache /*tag*/) { return std::to_array<std::string_view>({"cold", "warm"}); }

class Timer {
 public:
  // Runs the commands once, and returns the microseconds that they took.
  virtual double time(const Commands& commands, Cache cache, Clock clock) = 0;

 protected:
  ~Timer() = default;
};

struct BufferLayout;

// Makes the bytes that begin so far into a buffer. They are whole elements.
using Filler = std::function<void(Index first_byte, std::span<std::byte> bytes)>;

class Analyser {
 public:
  // As Device::run, but with every check and counter on, which is far slower.
  virtual Analysis analyse(const Commands& commands, const Watch& watch,
                           const std::optional<TraceRequest>& trace) = 0;

  // Runs only a few blocks of each launch, for the estimate alone.
  virtual Analysis sample(const Commands& commands, const Watch& watch) = 0;
  // A buffer for that. It takes memory only where it is used, and is zeros if `fill` is empty.
  virtual Address allocate_lazily(const BufferLayout& layout, Filler fill) = 0;

 protected:
  ~Analyser() = default;
};

// How often warps were found at one instruction, for one reason.
struct InstructionSamples {
  std::string symbol;
  Index offset = 0;
  std::string stall;
  Index count = 0;
};

// Both throw a MachineError that says what would allow it. They run the commands several times.
class Profiler {
 public:
  virtual ~Profiler() = default;

  // One for each launch. `restore` comes before each run.
  virtual std::vector<cupti::Reading> read_counters(const Commands& commands,
                                                    const Commands& restore, Cache cache) = 0;
  virtual std::vector<InstructionSamples> sample_instructions(const Commands& commands) = 0;
};

class HostRunner {
 public:
  // It may be one of the Commands.
  virtual void call(const HostCode& code) = 0;

 protected:
  ~HostRunner() = default;
};

}  // namespace gpulab
