// Where kernels run.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "core/observations.hpp"
#include "device/host.hpp"
#include "device/launch.hpp"

namespace gpulab {

enum class DeviceKind { cuda, emulator, opencl };

constexpr auto names_of(DeviceKind /*tag*/) {
  return std::to_array<std::string_view>({"cuda", "emulator", "opencl"});
}

struct DeviceInfo {
  DeviceKind kind{};
  GpuSpec gpu;  // The card, or the one that the emulator models.
  std::string driver;
  std::string toolkit;  // For OpenCL, the platform.
  bool is_gpu = true;   // An OpenCL device may be a CPU.

  bool is_like(const DeviceInfo& other) const {
    return kind == other.kind && gpu.name == other.gpu.name;
  }
};

enum class Cache { cold, warm };

constexpr auto names_of(Cache /*tag*/) { return std::to_array<std::string_view>({"cold", "warm"}); }

// The host's clock also counts what the host does, and runs until the device has finished.
enum class Clock { device, host };

// Where a buffer lives. All but the first need a real GPU.
enum class Memory { device, pageable, pinned, unified };

// What findings call a buffer, and how they count in it.
struct BufferLayout {
  std::string name;
  Index count = 0;
  Index element_bytes = 1;
  bool is_read_only = false;  // The runner itself will notice if a kernel changes it.
  Memory memory = Memory::device;

  Index bytes() const { return count * element_bytes; }
};

// How a run is observed.
struct Watch {
  std::string name;  // Of the NVTX range that a profiler shows.
  double timeout_seconds = 0;
  // For the emulator, which is much quicker if it has only to produce the output.
  bool analyses = true;
  std::optional<TraceRequest> trace;
};

class Device {
 public:
  // Calls that queue work on the device: launch, fill, set_variable and call.
  using Work = std::function<void()>;

  virtual ~Device() = default;

  virtual const DeviceInfo& info() const = 0;
  virtual Index free_bytes() const = 0;

  virtual Address allocate(const BufferLayout& layout) = 0;
  virtual void release(Address buffer) noexcept = 0;
  virtual void write(Address to, std::span<const std::byte> from) = 0;
  virtual void read(Address from, std::span<std::byte> to) = 0;
  // Sets every bit, which makes NaNs of floats, so that what a kernel leaves unwritten shows.
  virtual void poison(Address buffer, Index bytes) = 0;
  // A hash of the bytes, which tells whether they changed without bringing them to the host.
  virtual std::uint64_t fingerprint(Address buffer, Index bytes) = 0;

  virtual Occupancy occupancy(const LaunchShape& shape) = 0;
  virtual void launch(const LaunchShape& shape, const PackedArguments& arguments) = 0;
  virtual void fill(Address buffer, Index words, std::uint32_t word) = 0;
  // Copies from a buffer to a variable of the kernel's program.
  virtual void set_variable(const Kernel& kernel, const std::string& name, Address from,
                            Index bytes) = 0;
  // Host code that uses the CUDA runtime. Real GPUs only.
  virtual void call(const HostCode& code) = 0;

  // Runs `work` to its end.
  virtual Observations observe(const Work& work, const Watch& watch) = 0;
  // Runs `work` once, and returns the microseconds that it took. Not on the emulator.
  virtual double time(const Work& work, Cache cache, Clock clock) = 0;
};

// A fingerprint of bytes that are on the host.
inline std::uint64_t hash_of(std::span<const std::byte> bytes) {
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

// Owns a buffer on a device.
class DeviceMemory {
 public:
  DeviceMemory(Device& device, const BufferLayout& layout)
      : device_(device), address_(device.allocate(layout)) {}
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;
  ~DeviceMemory() { device_.release(address_); }

  Address address() const { return address_; }

 private:
  Device& device_;
  Address address_;
};

// A kernel crashed or hung on a real GPU. CUDA is of no more use to this process.
struct DeviceFault {
  Finding finding;
};

}  // namespace gpulab
