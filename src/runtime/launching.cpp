#include "runtime/launching.hpp"

#include <deque>
#include <ranges>

#include "core/text.hpp"
#include "device/emulated/pass.hpp"

namespace gpulab::runtime {
namespace {

using emulator::FootprintRecorder;

void require_valid(const GpuSpec& gpu, const Function& function, const KernelLaunch& launch) {
  const LaunchShape& shape = launch.shape;
  try {
    require_launchable(gpu, shape);
  } catch (const UsageError& error) {
    const bool lacks_registers =
        shape.block.count() > 0 && shape.block.count() <= max_threads_per_block &&
        calculate_occupancy(gpu, {shape.block.count(), shape.kernel.resources().registers, 0})
                .blocks_per_sm == 0;
    throw CallFailed{lacks_registers ? cudaErrorLaunchOutOfResources : cudaErrorInvalidValue,
                     error.what()};
  }
  if (shape.dynamic_shared_bytes > function.dynamic_shared_limit()) {
    throw CallFailed{cudaErrorInvalidValue,
                     fmt::format("{} bytes of dynamic shared memory are more than its limit of {}, "
                                 "which cudaFuncSetAttribute can raise",
                                 shape.dynamic_shared_bytes, function.dynamic_shared_limit())};
  }
  const Index resident =
      Index{gpu.sm_count} * calculate_occupancy(gpu, shape.needs()).blocks_per_sm;
  if (launch.is_cooperative && shape.grid.count() > resident) {
    throw CallFailed{cudaErrorCooperativeLaunchTooLarge,
                     fmt::format("all {} blocks must run at once, and the GPU holds only {}",
                                 shape.grid.count(), resident)};
  }
}

// NVIDIA's own kernels read what is unwritten, and race, on purpose.
bool is_on_purpose(const Finding& finding, const Kernel& kernel) {
  const bool is_librarys = kernel.name.starts_with("cub::") || kernel.name.starts_with("thrust::");
  return is_librarys && info_of(finding.kind).aftermath == Aftermath::output_tells;
}

cudaError_t error_after(FindingKind kind) {
  switch (kind) {
    case FindingKind::assertion: return cudaErrorAssert;
    case FindingKind::misaligned: return cudaErrorMisalignedAddress;
    case FindingKind::timeout:
    case FindingKind::deadlock: return cudaErrorLaunchTimeout;
    default: return cudaErrorIllegalAddress;
  }
}

// One launch from the host, and all its descendants.
class Family {
 public:
  Family(Runtime& runtime, Site site, Stream& stream)
      : runtime_(runtime), site_(std::move(site)), stream_(stream) {}

  Effect run(const KernelLaunch& first) {
    const std::string name = short_name(first.shape.kernel.name);
    effect_.by = "the kernel " + name;
    effect_.engine =
        first.shape.grid.count() >= runtime_.settings.gpu.sm_count ? Engine::compute : Engine::none;
    runtime_.allocations.fetch_mirrors();
    for (std::deque waiting{first}; !waiting.empty() && runtime_.fault == cudaSuccess;) {
      const KernelPlatform::Aftermath left = run_one(waiting.front());
      waiting.pop_front();
      waiting.insert(waiting.begin(), left.children.begin(), left.children.end());
    }
    runtime_.allocations.return_mirrors();
    runtime_.settings.show_progress("", 0);
    const Timings& timings = runtime_.model.timings;
    effect_.entry = {.what = Activity::kernel,
                     .name = name,
                     .time_us = timings.launch_us + times_.total(timings).microseconds};
    return std::move(effect_);
  }

 private:
  KernelPlatform::Aftermath run_one(const KernelLaunch& launch) {
    const Settings& settings = runtime_.settings;
    const GpuSpec& gpu = settings.gpu;
    const LaunchShape& shape = launch.shape;
    const Occupancy occupancy = calculate_occupancy(gpu, shape.needs());
    const emulator::Geometry geometry{shape.grid,
                                      shape.block,
                                      shape.dynamic_shared_bytes,
                                      gpu.sm_count,
                                      occupancy.blocks_per_sm,
                                      launch.is_cooperative ? new_grid_barrier() : 0,
                                      static_cast<Index>(runtime_.limits.at(cudaLimitStackSize))};

    const emulator::Budget budget{allowed_seconds(), runtime_.effort};
    constexpr const char* used_up = "the launches before it have used that up";
    if (budget.spent > budget.total()) refuse_as_too_long(shape, used_up);

    FootprintRecorder footprints;
    emulator::Run run(runtime_.machine, gpu, budget,
                      settings.is_fast ? emulator::Analyses::off : emulator::Analyses::on,
                      std::nullopt);
    run.join(runtime_.platform, settings.is_fast ? nullptr : &footprints);
    runtime_.platform.begin(launch, site_);
    const auto fresh = settings.is_fast ? std::vector<const Allocation*>{}
                                        : runtime_.allocations.watch_fresh_managed();
    timing::LaunchTime time;
    try {
      time = runtime_.model.run(run, launched(runtime_.machine, shape, geometry), launch.arguments);
    } catch (const emulator::OverBudget& over) {
      if (budget.spent > budget.total() / 2 && over.blocks_that_fit == 0)
        refuse_as_too_long(shape, used_up);
      if (over.blocks_that_fit == 0)
        refuse_as_too_long(
            shape, "not one of its blocks ends in that time, so it may have an endless loop");
      refuse_as_too_long(
          shape,
          fmt::format("it would need about {:.0f} s; about {} of its {} blocks would fit",
                      std::ceil(over.seconds / speed()), over.blocks_that_fit, shape.grid.count()));
    } catch (const MachineError& error) {
      throw MachineError("{}:{} launches {}, but {}", site_.file, site_.line,
                         short_name(shape.kernel.name), error.what());
    }
    runtime_.effort = run.effort();
    Analysis analysis = run.finish();
    timing::Forecast forecast;
    forecast.add(time);
    forecast.add(Bottleneck::launch, runtime_.model.timings.launch_us);
    forecast.write_into(analysis, runtime_.model.timings.launch_us + time.microseconds);
    times_.add(launch.generation, time);
    KernelPlatform::Aftermath left = runtime_.platform.end();

    const Resources& resources = shape.kernel.resources();
    Result& row =
        runtime_.rows.row_for({shape.kernel.name, shape.grid, shape.block, resources.registers,
                               shape.needs().shared_bytes, resources.spill_bytes, occupancy});
    row.code.sources = shape.kernel.program->sources;
    note_fault(analysis.seen.findings, run.was_halted() || left.has_strayed);
    if (blame_partial_copies(footprints, analysis.seen.findings))
      left.hosts_mistake = FindingKind::uninitialized_read;
    excuse_fresh_managed(fresh, analysis.seen.findings);
    if (left.hosts_mistake)
      row.end_as(Failed{FailCause::finding, std::string(name_of(*left.hosts_mistake))});
    add_findings(row, analysis.seen.findings, shape.kernel);
    if (!settings.is_fast)
      runtime_.rows.add_analysis(row, analysis, add_uses(footprints), settings.keeps_lines);
    if (!analysis.seen.output.empty()) {
      runtime_.unprinted.push_back(
          {{stream_.id, stream_.tail.done.at(stream_.id)}, site_, std::move(analysis.seen.output)});
    }
    return left;
  }

  // Without the checks, as much effort takes less time.
  double speed() const { return runtime_.settings.is_fast ? 4 : 1; }
  double allowed_seconds() const { return runtime_.settings.timeout_seconds * speed(); }

  Address new_grid_barrier() const {
    return runtime_.machine.memory().allocate("grid.sync", ptx::Space::global, 8, 4);
  }

  [[noreturn]] void refuse_as_too_long(const LaunchShape& shape, std::string_view why) const {
    throw MachineError(
        "{}:{} launches {}, but --timeout allows the emulator {:g} s, and {}. Choose a smaller "
        "size or fewer repeats, or raise --timeout{}",
        site_.file, site_.line, short_name(shape.kernel.name), runtime_.settings.timeout_seconds,
        why, runtime_.settings.is_fast ? "" : "; --fast is quicker, and checks only bounds");
  }

  void note_fault(const std::vector<Finding>& findings, bool was_halted) {
    const auto is_misaligned = [](const Finding& finding) {
      return finding.kind == FindingKind::misaligned && finding.severity == Severity::error;
    };
    if (std::ranges::any_of(findings, is_misaligned)) runtime_.fault = cudaErrorMisalignedAddress;
    if (!was_halted) return;
    const auto is_fatal = [](const Finding& finding) {
      return finding.severity == Severity::error &&
             info_of(finding.kind).aftermath == Aftermath::output_is_noise;
    };
    const auto last = std::ranges::find_if(findings | std::views::reverse, is_fatal);
    runtime_.fault = last == findings.rend() ? cudaErrorIllegalAddress : error_after(last->kind);
  }

  // Such a read is the fault of the copy, and is reported there instead.
  bool blame_partial_copies(const FootprintRecorder& footprints,
                            std::vector<Finding>& findings) const {
    const std::size_t before = findings.size();
    for (const auto& [start, touched] : footprints.touched) {
      const auto& read = touched.unwritten_read;
      const Allocation* const buffer = runtime_.allocations.find(start);
      if (!read || buffer == nullptr || !buffer->partial_copy || read->where.line == 0) continue;
      const auto is_of_buffer = [&](const Finding& finding) {
        return finding.kind == FindingKind::uninitialized_read && finding.array == buffer->name;
      };
      if (std::erase_if(findings, is_of_buffer) == 0) continue;
      const auto& [site, bytes] = *buffer->partial_copy;
      runtime_.findings.report(
          FindingKind::uninitialized_read, site,
          fmt::format("this copies only {} of the {} bytes of {}, and {} then reads {}[{}] at {}, "
                      "which nothing has written. The size is in bytes: multiply the count by the "
                      "sizeof of an element",
                      bytes, buffer->bytes, buffer->name, effect_.by, buffer->name,
                      read->offset / read->width, line_name(read->where, site)));
    }
    return findings.size() < before;
  }

  // GPUs give such memory as zeros, though CUDA does not promise it.
  void excuse_fresh_managed(const std::vector<const Allocation*>& fresh,
                            std::vector<Finding>& findings) const {
    for (const Allocation* allocation : fresh) {
      runtime_.machine.memory().assume_written(allocation->start);
      for (Finding& finding : findings) {
        if (finding.kind != FindingKind::uninitialized_read || finding.array != allocation->name)
          continue;
        finding.severity = Severity::warning;
        finding.message +=
            ". New managed memory is often zero, but CUDA does not promise it: set it first";
      }
    }
  }

  void add_findings(Result& row, std::vector<Finding> findings, const Kernel& kernel) const {
    std::erase_if(findings, [&](const Finding& finding) { return is_on_purpose(finding, kernel); });
    for (Finding& finding : findings) {
      if (finding.line == 0)
        std::tie(finding.file, finding.line) = std::tie(site_.file, site_.line);
    }
    add_new_findings(row.evidence.findings, findings);
  }

  // Gives the bytes that the kernel had to move.
  Index add_uses(const FootprintRecorder& footprints) {
    Index bytes = 0;
    for (const auto& [start, touched] : footprints.touched) {
      const Allocation* const allocation = runtime_.allocations.find(start);
      if (allocation == nullptr || allocation->freed_at) continue;
      bytes +=
          effect_.uses.emplace_back(allocation, touched.footprint(allocation->offset_of(start)))
              .second.bytes();
      effect_.is_seen_by_host |= touched.has_strong_store && !allocation->is_on_device();
    }
    return bytes;
  }

  Runtime& runtime_;
  Site site_;
  Stream& stream_;
  Effect effect_;
  timing::Family times_;
};

}  // namespace

void launch(Runtime& runtime, const Function& function, const KernelLaunch& launch,
            Stream& stream) {
  require_valid(runtime.settings.gpu, function, launch);
  runtime.submit(stream, [&runtime, launch, site = runtime.call.site](Stream& in) {
    return Family(runtime, site, in).run(launch);
  });
}

}  // namespace gpulab::runtime
