#include "device/cuda/cuda_device.hpp"

#include <nvtx3/nvToolsExt.h>

#include <optional>

#include "core/error.hpp"
#include "device/cuda/card_profiler.hpp"
#include "device/cuda/cuda_host.hpp"
#include "device/cuda/discovery.hpp"
#include "device/cuda/guarded_heap.hpp"
#include "device/cuda/printed_output.hpp"
#include "device/cuda/stopwatch.hpp"

namespace gpulab::cuda {
namespace {

// What `ncu --nvtx-include NAME/` selects.
class ProfilerRange {
 public:
  explicit ProfilerRange(const std::string& name) { nvtxRangePushA(name.c_str()); }
  ProfilerRange(const ProfilerRange&) = delete;
  ProfilerRange& operator=(const ProfilerRange&) = delete;
  ~ProfilerRange() { nvtxRangePop(); }
};

class CudaDevice final : public Device, Timer, HostRunner {
 public:
  CudaDevice(int ordinal, DeviceInfo info, Index guard_bytes)
      : info_(std::move(info)),
        launcher_(info_.gpu),
        heap_(guard_bytes),
        profiler_(make_profiler(installed_cupti(), {ordinal, [this] { stopwatch().evict_l2(); },
                                                    [this] { launcher_.wait(); }})) {}

  const DeviceInfo& info() const override { return info_; }

  Timer* timer() override { return this; }
  Profiler* profiler() override { return profiler_.get(); }
  HostRunner* host_runner() override { return this; }

  Index free_bytes() const override {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total));
    return static_cast<Index>(free);
  }

  Address allocate(const BufferLayout& layout) override { return heap_.allocate(layout); }

  void release(Address buffer) noexcept override {
    if (!launcher_.is_hung()) heap_.release(buffer);  // cudaFree would wait for the kernel.
  }

  void write(Address to, std::span<const std::byte> from) override {
    check(cudaMemcpy(pointer(to), from.data(), from.size(), cudaMemcpyDefault));
  }

  void read(Address from, std::span<std::byte> to) override {
    check(cudaMemcpy(to.data(), pointer(from), to.size(), cudaMemcpyDefault));
  }

  void poison(Address buffer, Index bytes) override { heap_.poison(buffer, 0, bytes); }

  std::uint64_t fingerprint(Address buffer, Index bytes) override {
    if (heap_.is_on_host(buffer)) {
      return hash_of({static_cast<std::byte*>(pointer(buffer)), static_cast<std::size_t>(bytes)});
    }
    std::uint64_t hash = 0;
    check(cudaMemset(hash_.get(), 0, sizeof hash));
    launcher_.launch_helper("fingerprint", bytes / 8 + 1, buffer, bytes, hash_.get());
    check(cudaMemcpy(&hash, hash_.get(), sizeof hash, cudaMemcpyDeviceToHost));
    return hash;
  }

  std::optional<Occupancy> occupancy(const LaunchShape& shape) override {
    const int blocks = launcher_.blocks_per_sm(shape);
    return Occupancy{.theoretical = resident_share(info_.gpu, shape.block.count(), blocks),
                     .blocks_per_sm = blocks,
                     .limiter = calculate_occupancy(info_.gpu, shape.needs()).limiter};
  }

  void launch(const LaunchShape& shape, const PackedArguments& arguments) override {
    std::vector<void*> pointers;
    for (const auto& bytes : arguments) pointers.push_back(const_cast<std::byte*>(bytes.data()));
    launcher_.launch(shape, pointers.data(), launcher_.stream());
  }

  void fill(Address buffer, Index words, std::uint32_t word) override {
    launcher_.launch_helper("fill", words, buffer, words, word);
  }

  void set_variable(const Kernel& kernel, const std::string& name, Address from,
                    Index bytes) override {
    check(cudaMemcpyAsync(launcher_.variable(kernel, name), pointer(from), bytes,
                          cudaMemcpyDeviceToDevice, launcher_.stream()));
  }

  void call(const HostCode& code) override { run_host_code(code, launcher_); }

  Observations run(const Commands& commands, const Watch& watch) override {
    const PrintedOutput printed;
    launcher_.set_timeout(watch.timeout_seconds);
    {
      const ProfilerRange range(watch.name);
      commands();
      launcher_.wait();
    }
    return {.findings = heap_.inspect(), .output = printed.text()};
  }

  double time(const Commands& commands, Cache cache, Clock clock) override {
    const PrintedOutput discarded;
    return clock == Clock::host ? stopwatch().on_host(commands, cache)
                                : stopwatch().on_device(commands, cache);
  }

 private:
  Stopwatch& stopwatch() {
    return stopwatch_ ? *stopwatch_ : stopwatch_.emplace(launcher_, info_.gpu);
  }

  DeviceInfo info_;
  Launcher launcher_;
  GuardedHeap heap_;
  Allocation hash_ = cuda::allocate(sizeof(std::uint64_t));
  std::optional<Stopwatch> stopwatch_;
  std::unique_ptr<Profiler> profiler_;
};

}  // namespace

std::unique_ptr<Device> open_device(int ordinal, GuardZones guards) {
  const auto devices = discover();
  if (ordinal >= std::ssize(devices)) {
    throw MachineError("there is no cuda:{}; the last GPU of this machine is cuda:{}", ordinal,
                       devices.size() - 1);
  }
  const GpuSpec& gpu = devices[ordinal].gpu;
  if (gpu.capability < 75) {
    throw MachineError("the {} is {}, and gpulab needs sm_75 or later", gpu.name, gpu.arch());
  }
  check(cudaSetDevice(ordinal));
  return std::make_unique<CudaDevice>(ordinal, devices[ordinal],
                                      guards == GuardZones::on ? guard_zone_bytes : 0);
}

}  // namespace gpulab::cuda
