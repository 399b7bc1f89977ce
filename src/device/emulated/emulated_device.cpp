#include "device/emulated/emulated_device.hpp"

#include <algorithm>

#include "compiler/nvrtc.hpp"
#include "core/error.hpp"
#include "device/emulated/emulated_host.hpp"
#include "os/host.hpp"
#include "os/huge_pages.hpp"

namespace gpulab {
namespace {

class EmulatedDevice final : public Device, Analyser, HostRunner {
 public:
  explicit EmulatedDevice(const GpuSpec& model)
      : info_{DeviceKind::emulator, model, "none", nvrtc::version()}, gpu_(model) {}

  const DeviceInfo& info() const override { return info_; }

  Analyser* analyser() override { return this; }
  HostRunner* host_runner() override { return this; }

  Index free_bytes() const override {
    constexpr Index host_bytes_per_byte = 12;  // The checks remember much about each word.
    return std::min(info_.gpu.memory_bytes, free_host_bytes() / host_bytes_per_byte);
  }

  Address allocate(const BufferLayout& layout) override {
    if (layout.bytes() > emulator::Region::max_bytes) {
      throw TooLarge("{} would be 4 GiB or more, which only a real GPU can take", layout.name);
    }
    const Address buffer = gpu_.memory.allocate(layout);
    region(buffer).is_read_only = layout.is_read_only;
    prefer_huge_pages(region(buffer).bytes());
    return buffer;
  }

  Address allocate_lazily(const BufferLayout& layout, Filler fill) override {
    const Address buffer = gpu_.memory.allocate(layout);
    if (layout.memory == Memory::device)
      gpu_.memory.lazy.define(buffer, layout.element_bytes, std::move(fill));
    return buffer;
  }

  void release(Address buffer) noexcept override { gpu_.memory.release(buffer); }

  void write(Address to, std::span<const std::byte> from) override {
    machine_.memory().write(to, from);
  }

  void read(Address from, std::span<std::byte> to) override { machine_.memory().read(from, to); }

  void poison(Address buffer, Index /*bytes*/) override { region(buffer).poison(); }

  std::uint64_t fingerprint(Address buffer, Index /*bytes*/) override {
    return hash_of(region(buffer).bytes());
  }

  std::optional<Occupancy> occupancy(const LaunchShape& shape) override {
    return calculate_occupancy(info_.gpu, shape.needs());
  }

  void launch(const LaunchShape& shape, const PackedArguments& arguments) override {
    host_.value().launch(nullptr, {shape, arguments});
  }

  void fill(Address buffer, Index words, std::uint32_t word) override {
    host_.value().fill(buffer, words, word);
  }

  void set_variable(const Kernel& kernel, const std::string& name, Address from,
                    Index bytes) override {
    gpu_.memory.lazy.prepare(from, bytes);
    machine_.memory().copy(machine_.address_of(module_of(kernel.program), name), from, bytes);
  }

  // Outside a run, it can only be an experiment with time.
  void call(const HostCode& code) override {
    if (host_) return code(*host_);
    sample([&] { code(*host_); },
           {.timeout_seconds = emulator::Budget{}.seconds, .clock = Clock::host});
  }

  Observations run(const Commands& commands, const Watch& watch) override {
    return emulate(commands, watch, Depth::output_only, std::nullopt).seen;
  }

  Analysis analyse(const Commands& commands, const Watch& watch,
                   const std::optional<TraceRequest>& trace) override {
    return emulate(commands, watch, Depth::analysed, trace);
  }

  Analysis sample(const Commands& commands, const Watch& watch) override {
    return emulate(commands, watch, Depth::sampled, std::nullopt);
  }

 private:
  Analysis emulate(const Commands& commands, const Watch& watch, Depth depth,
                   const std::optional<TraceRequest>& trace) {
    host_.emplace(gpu_, depth, watch, trace);
    commands();
    Analysis analysis = host_->finish();
    host_.reset();
    return analysis;
  }

  emulator::Region& region(Address buffer) { return *machine_.memory().find(buffer); }

  DeviceInfo info_;
  EmulatedGpu gpu_;
  emulator::Machine& machine_ = gpu_.machine;
  std::optional<EmulatedHost> host_;
};

}  // namespace

std::unique_ptr<Device> open_emulator(const GpuSpec& model) {
  return std::make_unique<EmulatedDevice>(model);
}

}  // namespace gpulab
