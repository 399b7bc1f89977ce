#include "runtime/runtime.hpp"

#include <fmt/format.h>

namespace gpulab::runtime {

Runtime::Runtime(const Settings& chosen, HostProcess& process, SourceMap& map)
    : settings(chosen),
      host(process),
      sources(map),
      allocations(machine.memory(), host, settings.gpu, settings.most_shared_bytes,
                  !settings.is_fast),
      modules(host, sources, machine, allocations, settings.gpu) {}

Stream& Runtime::stream(Address handle) {
  const bool is_threads_own = handle == reinterpret_cast<Address>(cudaStreamPerThread) ||
                              (handle == 0 && call.has_stream_per_thread);
  if (is_threads_own) {
    auto& own = call.thread->own_stream;
    return schedule.stream(own ? *own : own.emplace(schedule.add_stream(true).id));
  }
  if (handle == 0 || handle == reinterpret_cast<Address>(cudaStreamLegacy))
    return schedule.default_stream();
  return schedule.stream(streams.at(handle));
}

void Runtime::submit(Stream& stream, const Work& work) {
  if (stream.capture) {
    require(!stream.capture->is_spoilt, cudaErrorStreamCaptureInvalidated,
            "an earlier call has invalidated the capture");
    stream.capture->graph.push_back({call.site, work});
    return;
  }
  for (auto& [id, other] : schedule.streams()) {
    if (stream.id != 0 || !other.capture || !other.is_blocking) continue;
    other.capture->is_spoilt = true;
    throw CallFailed{cudaErrorStreamCaptureImplicit,
                     "the default stream would have to wait for a stream that is being captured"};
  }
  perform(stream, {call.site, work});
}

void Runtime::perform(Stream& stream, const Node& node) {
  if (fault != cudaSuccess) return;
  const Ticket ticket = schedule.begin(stream);
  Effect effect = node.work(stream);
  for (auto& [allocation, footprint] : effect.uses) {
    if (!settings.is_fast)
      hazards.add(*allocation, {ticket, effect.by, node.site, std::move(footprint)}, stream.tail);
  }
  if (effect.is_seen_by_host) schedule.host().learn_order(stream.tail);
  if (!effect.entry) return;
  TimelineEntry& entry = *effect.entry;
  entry.stream = stream.id;
  entry.file = node.site.file;
  entry.line = node.site.line;
  entry.start_us = schedule.finish(stream, effect.engine, entry.time_us);
  record.add(entry);
}

void Runtime::wait_for(const Progress& progress) {
  schedule.host().wait_for(progress);
  flush_output();
  is_fault_known = fault != cudaSuccess;
  require(!is_fault_known, fault, "");
}

void Runtime::wait_for(Stream& stream) {
  if (stream.capture) {
    stream.capture->is_spoilt = true;
    throw CallFailed{cudaErrorStreamCaptureUnsupported,
                     "the stream is being captured, so nothing runs in it"};
  }
  schedule.approach(stream);
  wait_for(stream.tail);
}

void Runtime::require_reached(const Progress& progress) {
  Moment& now = schedule.host().time;
  if (progress.time.with_host <= now.with_host) return wait_for(progress);
  // So that a loop of queries soon ends.
  now.with_host += (progress.time.with_host - now.with_host) / 2;
  throw CallFailed{cudaErrorNotReady, ""};
}

void Runtime::require_no_capture() {
  for (auto& [id, other] : schedule.streams()) {
    if (!other.capture || other.capture->is_relaxed) continue;
    other.capture->is_spoilt = true;
    throw CallFailed{cudaErrorStreamCaptureUnsupported,
                     "it cannot be called while a stream is being captured"};
  }
}

Allocation* Runtime::holder_of(Address address, Index bytes, std::string_view does) {
  require(address != 0, cudaErrorInvalidValue, fmt::format("it {} a null pointer", does));
  Allocation* const allocation = allocations.find(address);
  if (allocation == nullptr) return nullptr;
  const Index offset = allocation->offset_of(address);
  if (allocation->freed_at) {
    findings.report(
        FindingKind::use_after_free, call.site,
        fmt::format("{} {} {}, which was freed at {}. Free it only after its last use", call.name,
                    does, allocation->name, line_name(*allocation->freed_at, call.site)));
  } else if (offset < 0 || bytes < 0 || bytes > allocation->bytes - offset) {
    findings.report(
        FindingKind::out_of_bounds, call.site,
        fmt::format("{} {} {} bytes of {}{}, but that has only {}. Sizes are in bytes: give the "
                    "same one as when it was {}",
                    call.name, does, bytes, allocation->name,
                    offset == 0 ? "" : fmt::format(" from byte {}", offset), allocation->bytes,
                    allocation->made_at.line == 0
                        ? "declared"
                        : "allocated, at " + line_name(allocation->made_at, call.site)));
  } else {
    return allocation;
  }
  throw CallFailed{cudaErrorInvalidValue, ""};
}

void Runtime::release(Allocation& allocation) {
  hazards.forget(allocation);
  allocations.release(allocation, call.site);
}

void Runtime::flush_output() {
  std::string text;
  std::erase_if(unprinted, [&](const Output& output) {
    const bool is_done = schedule.host().covers(output.ticket);
    if (is_done) text += output.text;
    return is_done;
  });
  host.print(text);
}

}  // namespace gpulab::runtime
