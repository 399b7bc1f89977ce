#include "runner/full_size.hpp"

#include <algorithm>
#include <deque>
#include <iterator>

#include "core/error.hpp"
#include "core/numbers.hpp"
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

void estimate_full_size(const Job& job, const RunOptions& options, Device& device,
                        KernelLibrary& library, Result& result) {
  Lab lab(job.blank.problem());
  job.driver(lab);
  Variant variant(job.blank.params, job.source, device.info().gpu, library);
  variant.work(lab.work());
  job.describe(lab, variant);

  std::vector<BufferSpec*> buffers;
  for (Scope* scope : std::initializer_list<Scope*>{&lab, &variant}) {
    for (BufferSpec& spec : scope->buffers()) buffers.push_back(&spec);
  }
  require_room_on_card(buffers, device.info().gpu);
  Analyser& analyser = *device.analyser();
  std::deque<DeviceMemory> memory;
  for (BufferSpec* spec : buffers) {
    const auto fill = [spec, seed = seed_of(*spec, options.seed, Trial::random)](
                          Index first_byte, std::span<std::byte> bytes) {
      spec->generate(first_byte / spec->layout.element_bytes, bytes, seed, Trial::random);
    };
    spec->address =
        memory
            .emplace_back(device, analyser.allocate_lazily(spec->layout,
                                                           spec->generate ? Filler(fill) : nullptr))
            .address();
  }

  const Commands commands = [&] { replay(variant.steps(), device); };
  const Watch watch{.timeout_seconds = options.timeout_seconds, .clock = variant.clock()};
  Analysis analysis = analyser.sample(commands, watch);
  result.full_size = {job.blank.params, analysis.estimate, variant.work(),
                      kernel_reports(variant, device), analysis.doubt};
  if (options.by_line) result.profile.times = std::move(analysis.profile.times);
  std::ranges::copy(variant.notes(), std::back_inserter(result.remarks.notes));
  if (!result.passed()) return;

  Result reviewed = at_full_size({&result, 1}).front();
  Review review(device, commands, watch, reviewed, false);
  variant.run_time_reviews(review);
  std::get<Passed>(result.outcome).metrics = std::get<Passed>(reviewed.outcome).metrics;
  result.remarks = reviewed.remarks;
}

}  // namespace gpulab
