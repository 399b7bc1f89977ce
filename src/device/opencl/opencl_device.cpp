#include <chrono>
#include <map>
#include <thread>

#include "compiler/kernel_library.hpp"
#include "core/numbers.hpp"
#include "device/guard_zones.hpp"
#include "device/opencl/opencl.hpp"
#include "device/opencl/platforms.hpp"

namespace gpulab::opencl {
namespace {

// OpenCL does not tell the size of the last cache. This is several times that of any device so far.
constexpr std::size_t scrub_bytes = 256 << 20;

// OpenCL counts a grid in threads, where CUDA counts blocks.
cl::NDRange range_of(Dim3 grid, Dim3 block) {
  return {static_cast<std::size_t>(grid.x * block.x), static_cast<std::size_t>(grid.y * block.y),
          static_cast<std::size_t>(grid.z * block.z)};
}

// A buffer's address is its cl_mem handle, which is just what a kernel's argument must hold.
class OpenClDevice final : public Device, Timer {
 public:
  explicit OpenClDevice(const cl::Device& device)
      : info_(info_of(device)),
        largest_buffer_(static_cast<Index>(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>())),
        context_(device),
        queue_(context_, device, CL_QUEUE_PROFILING_ENABLE) {}

  const DeviceInfo& info() const override { return info_; }
  Index free_bytes() const override { return info_.gpu.memory_bytes; }

  Timer* timer() override { return this; }

  Address allocate(const BufferLayout& layout) override {
    if (layout.bytes() + 2 * guard_zone_bytes > largest_buffer_) {
      throw MachineError("this device's largest buffer is {}; choose a smaller size",
                         format_bytes(static_cast<double>(largest_buffer_)));
    }
    return checked([&] {
      const std::size_t bytes = layout.bytes();
      cl::Buffer whole(context_, CL_MEM_READ_WRITE, bytes + 2 * guard_zone_bytes);
      queue_.enqueueFillBuffer(whole, poison_byte, 0, bytes + 2 * guard_zone_bytes);
      const cl_buffer_region middle{guard_zone_bytes, bytes};
      const cl::Buffer inner = whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &middle);
      const auto address = reinterpret_cast<Address>(inner.get());
      buffers_[address] = {layout, whole, inner};
      return address;
    });
  }

  void release(Address buffer) noexcept override { buffers_.erase(buffer); }

  void write(Address to, std::span<const std::byte> from) override {
    checked([&] { queue_.enqueueWriteBuffer(at(to), CL_TRUE, 0, from.size(), from.data()); });
  }

  void read(Address from, std::span<std::byte> to) override {
    checked([&] { queue_.enqueueReadBuffer(at(from), CL_TRUE, 0, to.size(), to.data()); });
  }

  void poison(Address buffer, Index bytes) override {
    checked([&] { queue_.enqueueFillBuffer(at(buffer), poison_byte, 0, bytes); });
  }

  std::uint64_t fingerprint(Address buffer, Index bytes) override {
    std::vector<std::byte> copy(bytes);
    read(buffer, copy);
    return hash_of(copy);
  }

  void launch(const LaunchShape& shape, const PackedArguments& arguments) override {
    checked([&] {
      cl::Kernel& kernel = built(shape.kernel);
      for (cl_uint k = 0; k < arguments.size(); ++k)
        kernel.setArg(k, arguments[k].size(), arguments[k].data());
      queue_.enqueueNDRangeKernel(kernel, cl::NullRange, range_of(shape.grid, shape.block),
                                  range_of(1, shape.block), nullptr, &launches_.emplace_back());
    });
  }

  void fill(Address buffer, Index words, std::uint32_t word) override {
    checked([&] { queue_.enqueueFillBuffer(at(buffer), word, 0, words * sizeof word); });
  }

  std::optional<Occupancy> occupancy(const LaunchShape& /*shape*/) override { return std::nullopt; }

  void set_variable(const Kernel& /*kernel*/, const std::string& name, Address /*from*/,
                    Index /*bytes*/) override {
    throw UsageError("an OpenCL program has no variable, such as {}, that the host can set", name);
  }

  Observations run(const Commands& commands, const Watch& watch) override {
    timeout_seconds_ = watch.timeout_seconds;
    return checked([&] {
      run_to_end(commands);
      return Observations{.findings = inspect_guard_zones()};
    });
  }

  // From the start of the first kernel to the end of the last, by the device's own clock.
  double time(const Commands& commands, Cache cache, Clock /*clock*/) override {
    return checked([&] {
      if (cache == Cache::cold) evict_caches();
      run_to_end(commands);
      const cl_ulong start = launches_.front().getProfilingInfo<CL_PROFILING_COMMAND_START>();
      const cl_ulong end = launches_.back().getProfilingInfo<CL_PROFILING_COMMAND_END>();
      return static_cast<double>(end - start) / 1e3;
    });
  }

 private:
  struct Guarded {  // NOLINT(bugprone-exception-escape): a cl::Buffer may throw as it is moved.
    BufferLayout layout;
    cl::Buffer whole, inner;
  };

  const cl::Buffer& at(Address buffer) const { return buffers_.at(buffer).inner; }

  cl::Kernel& built(const Kernel& kernel) {
    cl::Kernel& known = kernels_[kernel.program];
    if (known.get() == nullptr) {
      const cl::Program program(context_, kernel.program->sources.begin()->second.text());
      program.build();
      known = cl::Kernel(program, kernel.name.c_str());
    }
    return known;
  }

  void run_to_end(const Commands& commands) {
    launches_.clear();
    commands();
    queue_.flush();
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::duration<double>(timeout_seconds_);
    while (const cl_int status = launches_.back().getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>()) {
      if (status < CL_COMPLETE) {
        throw DeviceFault{
            {.kind = FindingKind::assertion,
             .message = fmt::format("the device stopped the kernel with OpenCL error {}", status)}};
      }
      if (std::chrono::steady_clock::now() > deadline) {
        throw DeviceFault{{.kind = FindingKind::timeout,
                           .message = fmt::format("the kernel had not ended after {} s; --timeout "
                                                  "allows more",
                                                  timeout_seconds_)}};
      }
      // Spinning would take a core from a device that is the CPU.
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    queue_.finish();
  }

  void evict_caches() {
    if (scrub_.get() == nullptr) {
      scrub_ = cl::Buffer(context_, CL_MEM_READ_WRITE, scrub_bytes);
      queue_.enqueueFillBuffer(scrub_, 0, 0, scrub_bytes);
    }
    cl::Kernel& kernel = built(helpers_.get("support/helpers.cl", "read_everything"));
    kernel.setArg(0, scrub_);
    queue_.enqueueNDRangeKernel(kernel, cl::NullRange, scrub_bytes / sizeof(cl_uint4));
  }

  std::vector<Finding> inspect_guard_zones() {
    std::vector<Finding> findings;
    std::vector<unsigned char> zone(guard_zone_bytes);
    for (const auto& [address, buffer] : buffers_) {
      for (const Index start : {-guard_zone_bytes, buffer.layout.bytes()}) {
        const std::size_t offset = guard_zone_bytes + start;
        queue_.enqueueReadBuffer(buffer.whole, CL_TRUE, offset, zone.size(), zone.data());
        if (const auto finding = inspect_zone(buffer.layout, start, zone)) {
          findings.push_back(*finding);
          queue_.enqueueFillBuffer(buffer.whole, poison_byte, offset, zone.size());
        }
      }
    }
    return findings;
  }

  DeviceInfo info_;
  Index largest_buffer_;
  cl::Context context_;
  cl::CommandQueue queue_;
  KernelLibrary helpers_ = KernelLibrary::built_in("");
  std::map<Address, Guarded> buffers_;
  std::map<std::shared_ptr<const Program>, cl::Kernel> kernels_;
  std::vector<cl::Event> launches_;
  cl::Buffer scrub_;
  double timeout_seconds_ = 0;
};

}  // namespace

std::unique_ptr<Device> open_device(int ordinal) {
  return checked([&] {
    const auto devices = all_devices();
    if (ordinal >= std::ssize(devices)) {
      throw MachineError("there is no opencl:{}; the last of this machine is opencl:{}", ordinal,
                         devices.size() - 1);
    }
    return std::make_unique<OpenClDevice>(devices[ordinal]);
  });
}

}  // namespace gpulab::opencl
