// Runs a program on a real GPU, and reads what the tracer saw.
#include <fcntl.h>
#include <sys/mman.h>
#include <cstring>

#include "compiler/signature.hpp"
#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/interrupt.hpp"
#include "runtime/host_findings.hpp"
#include "runtime/kernel_rows.hpp"
#include "runtime/program_run.hpp"
#include "standin/libraries.hpp"
#include "standin/trace.hpp"

namespace gpulab::runtime {
namespace {

using standin::TraceRecord;

Process::Options traced(Process::Options options, const Descriptor& trace,
                        const Descriptor& library) {
  const auto toolkit_folder = toolkit::program("nvcc").parent_path().parent_path();
  const char* const own_path = std::getenv("LD_LIBRARY_PATH");
  options.environment["LD_LIBRARY_PATH"] =
      fmt::format("{0}/lib64:{0}/extras/CUPTI/lib64{1}{2}", toolkit_folder.string(),
                  own_path == nullptr ? "" : ":", own_path == nullptr ? "" : own_path);
  options.environment["LD_PRELOAD"] = fmt::format("/proc/self/fd/{}", standin::library_descriptor);
  options.environment[standin::cupti_variable] =
      fmt::format("libcupti.so.{}", CUDART_VERSION / 1000);
  options.descriptors[standin::memory_descriptor] = trace.number();
  options.descriptors[standin::library_descriptor] = library.number();
  return options;
}

class TraceReader {
 public:
  TraceReader(const GpuSpec& gpu, SourceMap& sources) : gpu_(gpu), sources_(sources) {}

  void read(const Descriptor& trace, ProgramRun& run) {
    std::vector<TraceRecord> work;
    TraceRecord record{};
    for (off_t at = 0; pread(trace.number(), &record, sizeof record, at) == sizeof record;
         at += sizeof record) {
      if (record.kind == TraceRecord::Kind::began) has_begun_ = true;
      if (record.kind == TraceRecord::Kind::call) note_call(record);
      if (record.kind == TraceRecord::Kind::default_stream) streams_[record.stream] = 0;
      if (record.end_ns > record.start_ns && record.start_ns != 0) work.push_back(record);
    }
    std::ranges::sort(work, {}, &TraceRecord::start_ns);
    for (const TraceRecord& each : work) run.record.add(entry_of(each, work.front().start_ns));
    if (run.record.exit_code != 0) findings_.errors_were_fetched();
    run.record.findings = findings_.list();
    run.rows = rows_.finish();
  }

  bool has_begun() const { return has_begun_; }

 private:
  // Between a launch and the line that asked for it stands the kernel's stub, at the kernel's line.
  Site site_of(const TraceRecord& call) {
    for (std::span<const std::uint64_t> rest = call.frames; !rest.empty(); rest = rest.subspan(1)) {
      Site site = sources_.line_of(rest);
      const std::string_view text = sources_.text_at(site);
      if (text.find("<<<") != std::string_view::npos || text.find("cuda") != std::string_view::npos)
        return site;
    }
    return sources_.line_of(call.frames);
  }

  void note_call(const TraceRecord& call) {
    const std::string name = split(replace_all(call.name.data(), "__", ""), '_').front();
    const Site& site = sites_[call.call_id] = site_of(call);
    if (name.ends_with("LastError")) return findings_.errors_were_fetched();
    if (call.error == cudaSuccess || has_faulted_) return;
    const auto error = static_cast<cudaError_t>(call.error);
    has_faulted_ = error >= cudaErrorIllegalAddress && error <= cudaErrorLaunchFailure &&
                   error != cudaErrorLaunchOutOfResources &&
                   error != cudaErrorHostMemoryAlreadyRegistered &&
                   error != cudaErrorHostMemoryNotRegistered;
    findings_.call_failed(site, name, cudaGetErrorName(error),
                          has_faulted_
                              ? "an earlier kernel has faulted, and --device emu shows where"
                              : cudaGetErrorString(error));
  }

  TimelineEntry entry_of(const TraceRecord& work, std::uint64_t first_ns) {
    const Site& site = sites_[work.call_id];
    TimelineEntry entry{
        .what = work.kind == TraceRecord::Kind::copy ? Activity::copy : Activity::set,
        .name = work.name.data(),
        .stream = streams_.emplace(work.stream, std::ssize(streams_)).first->second,
        .file = site.file,
        .line = site.line,
        .bytes = static_cast<Index>(work.bytes),
        .start_us = static_cast<double>(work.start_ns - first_ns) / 1e3,
        .time_us = static_cast<double>(work.end_ns - work.start_ns) / 1e3};
    if (work.kind != TraceRecord::Kind::kernel) return entry;

    KernelReport kernel{source_name({.name = entry.name}),
                        {work.grid[0], work.grid[1], work.grid[2]},
                        {work.block[0], work.block[1], work.block[2]},
                        work.registers,
                        std::exchange(entry.bytes, 0)};
    kernel.occupancy =
        calculate_occupancy(gpu_, {kernel.block.count(), kernel.registers, kernel.shared_bytes});
    Result& row = rows_.row_for(kernel);
    rows_.add_time(row, entry.time_us);
    entry.what = Activity::kernel;
    entry.name = row.variant;
    return entry;
  }

  const GpuSpec& gpu_;
  SourceMap& sources_;
  HostFindings findings_;
  KernelRows rows_;
  std::map<std::uint32_t, Site> sites_;
  std::map<std::uint32_t, Index> streams_;
  bool has_begun_ = false, has_faulted_ = false;
};

}  // namespace

ProgramRun run_on_gpu(const Settings& settings, SourceMap& sources) {
  const Descriptor trace(memfd_create("gpulab-trace", MFD_CLOEXEC));
  const Descriptor library(memfd_create("gpulab-tracer", MFD_CLOEXEC));
  if (fcntl(trace.number(), F_SETFL, O_APPEND) != 0 || !library.write_all(tracer_library())) {
    throw MachineError("cannot trace the program: {}", std::strerror(errno));
  }
  ProgramRun run;
  try {
    Process program(settings.command, traced(settings.process, trace, library));
    do {
      usleep(5000);
      throw_if_interrupted();
    } while (!program.has_ended());
    const Exit exit = program.wait();
    run.record.exit_code = exit.code;
    run.record.signal = exit.signal;
  } catch (const Interrupted&) {
    run.stop = std::current_exception();
  }
  TraceReader reader(settings.gpu, sources);
  reader.read(trace, run);
  if (!reader.has_begun() && !run.stop) {
    run.stop = std::make_exception_ptr(
        MachineError("the program ran unwatched, since CUPTI is missing from the toolkit or may "
                     "not be used here; --device emu needs none"));
  }
  return run;
}

}  // namespace gpulab::runtime
