// Launches a test's own kernels straight on a device.
#pragma once

#include <deque>

#include "device/device.hpp"
#include "support/bench.hpp"

namespace gpulab::test {

template <class... Args>
PackedArguments packed(const Args&... arguments) {
  [[maybe_unused]] const auto bytes = [](const auto& value) {
    const auto span = std::as_bytes(std::span(&value, 1));
    return std::vector(span.begin(), span.end());
  };
  return {bytes(arguments)...};
}

class KernelFile {
 public:
  KernelFile(const std::string& path, DeviceKind kind);

  const std::vector<Kernel>& kernels() const { return kernels_; }

  // Buffers last until the next call of clear().
  template <class T>
  Address buffer(const std::string& name, const std::vector<T>& values) {
    const Address address =
        buffers_.emplace_back(*device_, BufferLayout{name, std::ssize(values), sizeof(T)})
            .address();
    device_->write(address, std::as_bytes(std::span(values)));
    return address;
  }

  template <class T>
  std::vector<T> read(Address address, std::size_t count) {
    std::vector<T> values(count);
    device_->read(address, std::as_writable_bytes(std::span(values)));
    return values;
  }

  void clear() { buffers_.clear(); }

  struct Shape {
    Dim3 grid, block;
    Index shared_bytes = 0;
  };

  // Only the emulator fills in more than what was `seen`.
  template <class... Args>
  Analysis launch(const std::string& kernel, const Shape& shape, const Args&... arguments) {
    return launch_packed(kernel, shape, packed(arguments...));
  }

  double timeout_seconds = 60;

 private:
  Analysis launch_packed(const std::string& kernel, const Shape& shape,
                         const PackedArguments& arguments);

  std::unique_ptr<Device> device_;
  std::vector<Kernel> kernels_;
  std::deque<DeviceMemory> buffers_;
};

}  // namespace gpulab::test
