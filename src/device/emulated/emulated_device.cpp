#include "device/emulated/emulated_device.hpp"

#include <algorithm>

#include "compiler/nvrtc.hpp"
#include "core/error.hpp"
#include "emulator/emulator.hpp"
#include "os/host.hpp"

namespace gpulab {
namespace {

class EmulatedDevice final : public Device, Analyser {
 public:
  explicit EmulatedDevice(const GpuSpec& model)
      : info_{DeviceKind::emulator, model, "none", nvrtc::version()} {}

  const DeviceInfo& info() const override { return info_; }

  Analyser* analyser() override { return this; }

  Index free_bytes() const override {
    constexpr Index host_bytes_per_byte = 12;  // The checks remember much about each word.
    return std::min(info_.gpu.memory_bytes, free_host_bytes() / host_bytes_per_byte);
  }

  Address allocate(const BufferLayout& layout) override {
    if (layout.bytes() > emulator::Region::max_bytes) {
      throw MachineError("{} would be 4 GiB or more, which only a real GPU can take", layout.name);
    }
    const Address buffer = machine_.memory().allocate(layout.name, ptx::Space::global,
                                                      layout.bytes(), layout.element_bytes);
    region(buffer).is_read_only = layout.is_read_only;
    return buffer;
  }

  void release(Address buffer) noexcept override { machine_.memory().release(buffer); }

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
    if (!run_) throw std::logic_error("a launch must be one of the commands of a run");
    run_->launch(machine_.load(module_of(shape.kernel.program), shape.kernel.function()),
                 {.grid = shape.grid,
                  .block = shape.block,
                  .dynamic_shared_bytes = shape.dynamic_shared_bytes,
                  .sm_count = info_.gpu.sm_count,
                  .blocks_per_sm = calculate_occupancy(info_.gpu, shape.needs()).blocks_per_sm,
                  .order = order_},
                 arguments);
  }

  void fill(Address buffer, Index words, std::uint32_t word) override {
    write(buffer, std::as_bytes(std::span<const std::uint32_t>(std::vector(words, word))));
  }

  void set_variable(const Kernel& kernel, const std::string& name, Address from,
                    Index bytes) override {
    machine_.memory().copy(machine_.address_of(module_of(kernel.program), name), from, bytes);
  }

  Observations run(const Commands& commands, const Watch& watch) override {
    return emulate(commands, watch, emulator::Analyses::off, std::nullopt).seen;
  }

  Analysis analyse(const Commands& commands, const Watch& watch,
                   const std::optional<TraceRequest>& trace) override {
    return emulate(commands, watch, emulator::Analyses::on, trace);
  }

 private:
  Analysis emulate(const Commands& commands, const Watch& watch, emulator::Analyses analyses,
                   const std::optional<TraceRequest>& trace) {
    emulator::Run& current = run_.emplace(machine_, emulator::rates_of(info_.gpu),
                                          emulator::Budget{watch.timeout_seconds}, analyses, trace);
    order_ = watch.order;
    commands();
    Analysis analysis = current.finish();
    run_.reset();
    return analysis;
  }

  emulator::Region& region(Address buffer) { return *machine_.memory().find(buffer); }

  DeviceInfo info_;
  emulator::Machine machine_;
  std::optional<emulator::Run> run_;
  RunOrder order_;
};

}  // namespace

std::unique_ptr<Device> open_emulator(const GpuSpec& model) {
  return std::make_unique<EmulatedDevice>(model);
}

}  // namespace gpulab
