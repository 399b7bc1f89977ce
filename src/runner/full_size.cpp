#include "runner/full_size.hpp"

#include <algorithm>
#include <iterator>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "device/emulated/emulated_device.hpp"
#include "runner/experiment.hpp"

namespace gpulab {
namespace {

void require_room_on_card(const std::vector<BufferSpec*>& buffers, const GpuSpec& gpu) {
  Index bytes = 0;
  for (const BufferSpec* spec : buffers)
    bytes += spec->layout.memory == Memory::device ? spec->layout.bytes() : 0;
  if (bytes <= gpu.memory_bytes) return;
  throw MachineError("this size needs {} of memory, but the {} has {}; choose a smaller size",
                     format_bytes(static_cast<double>(bytes)), gpu.name,
                     format_bytes(static_cast<double>(gpu.memory_bytes)));
}

}  // namespace

FullSizeEstimate::FullSizeEstimate(const Job& job, const RunOptions& options, const GpuSpec& gpu,
                                   KernelLibrary& library)
    : device_(open_emulator(gpu)),
      params_(job.blank.params),
      by_line_(options.by_line),
      lab_(job.blank.problem()),
      variant_(params_, job.source, gpu, library) {
  job.driver(lab_);
  variant_.work(lab_.work());
  job.describe(lab_, variant_);
  watch_ = {.timeout_seconds = options.timeout_seconds, .clock = variant_.clock()};
  allocate_buffers(options.seed);

  std::packaged_task<Analysis(std::stop_token)> sample([this](std::stop_token stop) {
    watch_.stop = std::move(stop);
    return device_->analyser()->sample(commands(), watch_);
  });
  analysis_ = sample.get_future();
  sampler_ = std::jthread(std::move(sample));
}

void FullSizeEstimate::add_to(Result& result) {
  Analysis analysis = analysis_.get();
  result.full_size = {params_, analysis.estimate, variant_.work(),
                      kernel_reports(variant_, *device_), analysis.doubt};
  if (by_line_) result.profile.times = std::move(analysis.profile.times);
  std::ranges::copy(variant_.notes(), std::back_inserter(result.remarks.notes));
  if (!result.passed()) return;

  Result reviewed = at_full_size({&result, 1}).front();
  Review review(*device_, commands(), watch_, reviewed, false);
  variant_.run_time_reviews(review);
  std::get<Passed>(result.outcome).metrics = std::get<Passed>(reviewed.outcome).metrics;
  result.remarks = reviewed.remarks;
}

void FullSizeEstimate::allocate_buffers(std::uint64_t seed) {
  std::vector<BufferSpec*> buffers;
  for (Scope* scope : std::initializer_list<Scope*>{&lab_, &variant_}) {
    for (BufferSpec& spec : scope->buffers()) buffers.push_back(&spec);
  }
  require_room_on_card(buffers, device_->info().gpu);
  for (BufferSpec* spec : buffers) {
    const auto fill = [spec, own_seed = seed_of(*spec, seed, Trial::random)](
                          Index first_byte, std::span<std::byte> bytes) {
      spec->generate(first_byte / spec->layout.element_bytes, bytes, own_seed, Trial::random);
    };
    spec->address =
        device_->analyser()->allocate_lazily(spec->layout, spec->generate ? Filler(fill) : nullptr);
  }
}

Commands FullSizeEstimate::commands() {
  return [this] { replay(variant_.steps(), *device_); };
}

}  // namespace gpulab
