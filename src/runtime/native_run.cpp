// Runs a program on a real GPU, and reads what the tracer saw.
#include <fcntl.h>
#include <sys/mman.h>
#include <cstring>

#include "compiler/signature.hpp"
#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "device/cuda/card_profiler.hpp"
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

// Runs the program to its end, and gives what the tracer wrote down. Nothing of `exit` is set if it
// is interrupted.
std::vector<TraceRecord> trace_of(const std::vector<std::string>& command,
                                  const Process::Options& options, Exit& exit,
                                  std::exception_ptr& stop) {
  const Descriptor trace(memfd_create("gpulab-trace", MFD_CLOEXEC));
  const Descriptor library(memfd_create("gpulab-tracer", MFD_CLOEXEC));
  if (fcntl(trace.number(), F_SETFL, O_APPEND) != 0 || !library.write_all(tracer_library())) {
    throw MachineError("cannot trace the program: {}", std::strerror(errno));
  }
  try {
    Process program(command, traced(options, trace, library));
    do {
      usleep(5000);
      throw_if_interrupted();
    } while (!program.has_ended());
    exit = program.wait();
  } catch (const Interrupted&) {
    stop = std::current_exception();
  }
  std::vector<TraceRecord> records;
  TraceRecord record{};
  for (off_t at = 0; pread(trace.number(), &record, sizeof record, at) == sizeof record;
       at += sizeof record)
    records.push_back(record);
  return records;
}

// The second run says nothing and reads nothing.
std::vector<TraceRecord> counters_of(const Settings& settings, std::exception_ptr& stop) {
  const Descriptor nowhere(open("/dev/null", O_RDWR | O_CLOEXEC));
  Process::Options options = settings.process;
  options.reads_terminal = false;
  options.environment[standin::counters_variable] = "1";
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    options.descriptors[standard] = nowhere.number();
  Exit ignored;
  return trace_of(settings.command, options, ignored, stop);
}

class TraceReader {
 public:
  TraceReader(const GpuSpec& gpu, SourceMap& sources) : gpu_(gpu), sources_(sources) {}

  void read(const std::vector<TraceRecord>& trace, ProgramRun& run) {
    std::vector<TraceRecord> work;
    for (const TraceRecord& record : trace) {
      if (record.kind == TraceRecord::Kind::began) has_begun_ = true;
      if (record.kind == TraceRecord::Kind::call) note_call(record);
      if (record.kind == TraceRecord::Kind::default_stream) streams_[record.stream] = 0;
      if (record.end_ns > record.start_ns && record.start_ns != 0) work.push_back(record);
    }
    std::ranges::sort(work, {}, &TraceRecord::start_ns);
    for (const TraceRecord& each : work) run.record.add(entry_of(each, work.front().start_ns));
    if (run.record.exit_code != 0) findings_.errors_were_fetched();
    run.record.findings = findings_.list();
  }

  // Of another run, which must have made the same launches in the same order.
  void add_counters(const std::vector<TraceRecord>& counted) {
    std::ranges::sort(launches_, {}, &Launch::first);
    std::map<Result*, std::vector<cupti::Reading>> readings;
    std::string trouble;
    if (!counted.empty() && counted.front().kind == TraceRecord::Kind::no_counters) {
      trouble = cuda::why_no_counters(
          {static_cast<CUptiResult>(counted.front().error), counted.front().name.data()});
    } else if (counted.size() != std::min(launches_.size(), cupti::most_launches_of_program)) {
      trouble =
          "the GPU's counters are left out, since a second run of the program, with no input, "
          "made other launches";
    }
    for (std::size_t k = 0; k < counted.size() && trouble.empty(); ++k)
      readings[launches_[k].second].push_back(counted[k].reading);
    for (const auto& [call, row] : launches_) {
      if (!trouble.empty()) row->remarks.notes = {trouble};
    }
    for (const auto& [row, own] : readings)
      row->code.kernels.front().occupancy.achieved =
          row->hardware_counters.emplace(hardware_counters_of(own)).achieved_occupancy;
  }

  std::vector<Result> rows() { return rows_.finish(); }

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
    launches_.emplace_back(work.call_id, &row);
    entry.what = Activity::kernel;
    entry.name = row.variant;
    return entry;
  }

  const GpuSpec& gpu_;
  SourceMap& sources_;
  HostFindings findings_;
  KernelRows rows_;
  using Launch = std::pair<std::uint32_t, Result*>;  // By the call that made it.
  std::vector<Launch> launches_;
  std::map<std::uint32_t, Site> sites_;
  std::map<std::uint32_t, Index> streams_;
  bool has_begun_ = false, has_faulted_ = false;
};

}  // namespace

ProgramRun run_on_gpu(const Settings& settings, SourceMap& sources) {
  ProgramRun run;
  Exit exit;
  const std::vector<TraceRecord> trace =
      trace_of(settings.command, settings.process, exit, run.stop);
  run.record.exit_code = exit.code;
  run.record.signal = exit.signal;
  TraceReader reader(settings.gpu, sources);
  reader.read(trace, run);
  if (settings.reads_counters && reader.has_begun() && !run.stop)
    reader.add_counters(counters_of(settings, run.stop));
  run.rows = reader.rows();
  if (!reader.has_begun() && !run.stop) {
    run.stop = std::make_exception_ptr(
        MachineError("nothing was recorded, since CUPTI is missing from the toolkit or may "
                     "not be used here; --device emu needs none"));
  }
  return run;
}

}  // namespace gpulab::runtime
