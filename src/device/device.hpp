// Where kernels run. Every device holds memory and runs kernels; what only some can do has an
// interface of its own, in abilities.hpp.
#pragma once

#include <span>

#include "device/abilities.hpp"
#include "device/launch.hpp"
#include "hardware/device_info.hpp"

namespace gpulab {

// Where a buffer lives.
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

class Device {
 public:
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

  // Nothing if the device does not tell.
  virtual std::optional<Occupancy> occupancy(const LaunchShape& shape) = 0;

  // These three are what Commands consist of.
  virtual void launch(const LaunchShape& shape, const PackedArguments& arguments) = 0;
  virtual void fill(Address buffer, Index words, std::uint32_t word) = 0;
  // Copies from a buffer to a variable of the kernel's program.
  virtual void set_variable(const Kernel& kernel, const std::string& name, Address from,
                            Index bytes) = 0;

  // Runs them to their end.
  virtual Observations run(const Commands& commands, const Watch& watch) = 0;

  // Each is null on a device that lacks the ability.
  virtual Timer* timer() { return nullptr; }
  virtual Analyser* analyser() { return nullptr; }
  virtual Profiler* profiler() { return nullptr; }
  virtual HostRunner* host_runner() { return nullptr; }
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
  DeviceMemory(Device& device, Address allocated) : device_(device), address_(allocated) {}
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
