// Answers a program's calls until it ends.
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "os/interrupt.hpp"
#include "runtime/calls/table.hpp"
#include "runtime/faults.hpp"
#include "runtime/program_run.hpp"

namespace gpulab::runtime {
namespace {

using standin::Report;

// These work even after a kernel has faulted.
bool needs_no_gpu(const std::string& name) {
  return name.find("Error") != std::string::npos || name == "cudaDeviceReset" ||
         name == "cudaThreadExit" || name == "cudaCreateChannelDesc" ||
         (name.starts_with("__cuda") && name != "__cudaLaunchKernel");
}

std::pair<int, std::string_view> blas_status_of(cudaError_t error) {
  if (error == cudaErrorInvalidResourceHandle) return {1, "CUBLAS_STATUS_NOT_INITIALIZED"};
  if (error == cudaErrorInvalidValue) return {7, "CUBLAS_STATUS_INVALID_VALUE"};
  return {13, "CUBLAS_STATUS_EXECUTION_FAILED"};
}

class EmulatedRun {
 public:
  EmulatedRun(const Settings& settings, SourceMap& sources)
      : host_(
            settings.command, settings.process,
            [this](const Report& report) { return serve(report); }, settings.while_waiting),
        runtime_(settings, host_, sources) {}

  ProgramRun run() {
    ProgramRun run;
    try {
      conclude(host_.serve_to_the_end());
    } catch (const std::runtime_error&) {
      run.stop = std::current_exception();
    }
    run.record = std::move(runtime_.record);
    run.record.findings = runtime_.findings.list();
    run.rows = runtime_.rows.finish();
    return run;
  }

 private:
  Values serve(const Report& report) {
    const Site site = runtime_.sources.line_of(report.frames);
    if (report.kind == Report::Kind::fault) return {survives_fault(runtime_, report.fault, site)};

    // A call takes the host about a microsecond. Shorter pauses than this may be our own doing.
    constexpr double least_pause_us = 500;
    Moment& now = runtime_.schedule.host().time;
    now.with_host += report.idle_us > least_pause_us ? report.idle_us : 1;

    const Call outer = std::exchange(runtime_.call, call_in(report, site));
    const Values result = answer(report.arguments);
    runtime_.hazards.settle(runtime_.schedule.host());
    runtime_.call = outer;
    return result;
  }

  Call call_in(const Report& report, const Site& site) {
    const std::string name = report.name.data();
    const std::size_t suffix = std::min(name.find("_pt"), name.find("_v"));
    return {name.substr(0, suffix), site, &threads_[report.thread],
            name.find("_pt") != std::string::npos};
  }

  Values answer(const standin::Slots& arguments) {
    const Call& call = runtime_.call;
    const CallTable::Answer* const known = known_calls().find(call.name);
    if (known == nullptr) {
      throw MachineError("{}:{} calls {}, which the emulator does not know; a real GPU can run it",
                         call.site.file, call.site.line, call.name);
    }
    try {
      require(!runtime_.is_fault_known || needs_no_gpu(call.name), runtime_.fault, "");
      return (*known)(runtime_, arguments);
    } catch (const CallFailed& failure) {
      const bool is_blas = call.name.starts_with("cublas");
      const auto [code, name] =
          is_blas ? blas_status_of(failure.code)
                  : std::pair<int, std::string_view>{failure.code, cudaGetErrorName(failure.code)};
      if (!is_blas && failure.code != cudaErrorNotReady) call.thread->last_error = failure.code;
      if (!failure.why.empty())
        runtime_.findings.call_failed(call.site, call.name, name, failure.why);
      return {static_cast<std::uint64_t>(code)};
    }
  }

  void conclude(const Exit& exit) {
    throw_if_interrupted();  // From a terminal, Ctrl-C reaches the program too.
    runtime_.record.exit_code = exit.code;
    runtime_.record.signal = exit.signal;
    if (exit.code != 0) return runtime_.findings.errors_were_fetched();
    for (const Runtime::Output& output : runtime_.unprinted) {
      runtime_.findings.report(FindingKind::missing_sync, output.site,
                               "the program ends without waiting for this kernel, so what it "
                               "prints is lost. Call cudaDeviceSynchronize() before the end",
                               Severity::warning);
    }
    for (const auto& [start, allocation] : runtime_.allocations.all()) {
      if (!allocation.may_leak || allocation.freed_at || runtime_.fault != cudaSuccess) continue;
      runtime_.findings.report(
          FindingKind::leak, allocation.made_at,
          fmt::format("{} ({}) is never freed. Free it with {}", allocation.name,
                      format_bytes(static_cast<double>(allocation.bytes)),
                      allocation.kind == MemoryKind::pinned ? "cudaFreeHost" : "cudaFree"),
          Severity::warning);
    }
  }

  HostProcess host_;
  Runtime runtime_;
  std::map<std::uint64_t, HostThread> threads_;
};

}  // namespace

ProgramRun run_on_emulator(const Settings& settings, SourceMap& sources) {
  return EmulatedRun(settings, sources).run();
}

}  // namespace gpulab::runtime
