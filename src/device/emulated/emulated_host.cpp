#include "device/emulated/emulated_host.hpp"

#include <cstring>

#include "timing/copies.hpp"

namespace gpulab {
namespace {

Address address_of(const float* pointer) { return reinterpret_cast<Address>(pointer); }

// A handle is never looked into, so it may point at anything.
template <class Handle, class State>
std::shared_ptr<Handle> new_handle() {
  return std::reinterpret_pointer_cast<Handle>(std::make_shared<State>());
}

timing::Progress& progress_of(const Event& event) {
  return *reinterpret_cast<timing::Progress*>(event.get());
}

}  // namespace

OwnedStream EmulatedHost::make_stream() { return new_handle<CUstream_st, char>(); }

Event EmulatedHost::make_event() { return new_handle<CUevent_st, timing::Progress>(); }

void EmulatedHost::launch_with(Stream stream, const LaunchShape& shape, void** arguments) {
  KernelLaunch packed{shape};
  for (const ptx::Variable& parameter : shape.kernel.function().parameters) {
    const auto* const bytes = static_cast<const std::byte*>(*arguments++);
    packed.arguments.emplace_back(bytes, bytes + parameter.bytes());
  }
  launch(stream, packed);
}

void EmulatedHost::launch(Stream stream, const KernelLaunch& launch) {
  double faults = 0;
  for (const auto& argument : launch.arguments) {
    Address pointer = 0;
    if (argument.size() == sizeof pointer) std::memcpy(&pointer, argument.data(), sizeof pointer);
    faults += migrate(pointer, Processor::gpu, timings_.page_fault_gbs);
  }
  const timing::LaunchTime time = pass_.launch(launch);
  const bool is_first = !std::exchange(has_launched_, true) && clock_ == Clock::device;
  const double start = is_in_graph_ ? timings_.graph_node_us
                       : is_first   ? timings_.launch_us
                                    : timings_.next_launch_us;
  forecast_.add(time);
  forecast_.add(Bottleneck::launch, start);
  forecast_.add(Bottleneck::bus, faults);
  queue(stream, timing::Engine::compute, start + std::max(faults, time.microseconds));
}

void EmulatedHost::fill(Address buffer, Index words, std::uint32_t word) {
  const Filler repeat = [=](Index /*first_byte*/, std::span<std::byte> bytes) {
    for (std::size_t k = 0; k < bytes.size(); k += sizeof word)
      std::memcpy(&bytes[k], &word, sizeof word);
  };
  const Index bytes = words * Index{sizeof word};
  if (pass_.depth() == Depth::sampled) {
    gpu_.memory.lazy.define(buffer, sizeof word, repeat);
  } else {
    emulator::Region& region = *gpu_.machine.memory().find(buffer);
    repeat(0, region.bytes().first(bytes));
    region.mark_written(0, bytes);
  }
  const double start =
      std::exchange(has_launched_, true) ? timings_.next_launch_us : timings_.launch_us;
  const double filling = timing::microseconds_to_fill(gpu_.model.gpu, timings_, bytes);
  forecast_.add(Bottleneck::launch, start);
  forecast_.add(Bottleneck::dram, filling);
  queue(stream(), timing::Engine::compute, start + filling);
}

void EmulatedHost::copy(Stream stream, float* to, const float* from, Index count) {
  const Index bytes = count * Index{sizeof(float)};
  if (pass_.depth() != Depth::sampled)
    gpu_.machine.memory().copy(address_of(to), address_of(from), bytes);
  const auto* const target = gpu_.memory.on_host(address_of(to));
  const auto* const source = gpu_.memory.on_host(address_of(from));
  const auto* const on_host = target != nullptr ? target : source;
  const timing::Route route{source == nullptr, target == nullptr,
                            on_host != nullptr && on_host->kind == Memory::pageable};
  const double microseconds = timing::microseconds_to_copy(gpu_.model.gpu, timings_, route, bytes);
  forecast_.add(on_host != nullptr ? Bottleneck::bus : Bottleneck::dram, microseconds);
  queue(stream, route.engine(), microseconds);
  if (route.is_pageable) schedule_.host().wait_for(scheduled(stream).tail);
}

void EmulatedHost::prefetch(Stream stream, std::span<const float> unified, Processor to) {
  const double microseconds = migrate(address_of(unified.data()), to, timings_.prefetch_gbs);
  forecast_.add(Bottleneck::bus, microseconds);
  queue(stream, to == Processor::gpu ? timing::Engine::to_device : timing::Engine::to_host,
        microseconds);
}

void EmulatedHost::use(std::span<const float> data) {
  spend_on_host(Bottleneck::bus,
                migrate(address_of(data.data()), Processor::cpu, timings_.page_fault_gbs));
}

void EmulatedHost::wait_for(Stream stream) {
  schedule_.host().wait_for(scheduled(stream).tail);
  spend_on_host(Bottleneck::host,
                timings_.round_trip_us - timings_.host_call_us - timings_.next_launch_us);
}

void EmulatedHost::record(const Event& event, Stream stream) {
  schedule_.approach(scheduled(stream));
  progress_of(event) = scheduled(stream).tail;
}

void EmulatedHost::make_wait(Stream stream, const Event& event) {
  scheduled(stream).tail.wait_for(progress_of(event));
}

double EmulatedHost::microseconds(const Event& from, const Event& to) {
  return progress_of(to).time.modelled - progress_of(from).time.modelled;
}

HostCode EmulatedHost::capture(const HostCode& queue) {
  return [=](Host& later) {
    auto& host = dynamic_cast<EmulatedHost&>(later);
    host.spend_on_host(Bottleneck::host, host.timings_.host_call_us);
    host.is_in_graph_ = true;
    queue(host);
    host.is_in_graph_ = false;
  };
}

CUtensorMap EmulatedHost::tensor_map(const BoxedMatrix& /*boxed*/) {
  throw MachineError("the emulator has no TMA");
}

double EmulatedHost::microseconds_of(const HostCode& calls) {
  schedule_.host().wait_for(schedule_.whole_device());
  const double start = schedule_.host().time.modelled;
  calls(*this);
  return schedule_.host().time.modelled - start;
}

Analysis EmulatedHost::finish() {
  if (clock_ == Clock::host &&
      scheduled(stream()).tail.time.modelled > schedule_.host().time.modelled)
    wait_for(stream());
  schedule_.host().wait_for(schedule_.whole_device());
  Analysis analysis = pass_.finish();
  forecast_.write_into(analysis, schedule_.host().time.modelled);
  return analysis;
}

timing::Stream& EmulatedHost::scheduled(Stream stream) {
  timing::Stream*& known = streams_[stream];
  if (known == nullptr) known = &schedule_.add_stream(false);
  return *known;
}

// By the device's clock, everything has been queued before the GPU starts.
void EmulatedHost::queue(Stream stream, timing::Engine engine, double microseconds) {
  if (clock_ == Clock::host && !is_in_graph_)
    spend_on_host(Bottleneck::host, timings_.host_call_us);
  schedule_.begin(scheduled(stream));
  schedule_.finish(scheduled(stream), engine, microseconds);
}

void EmulatedHost::spend_on_host(Bottleneck spent_on, double microseconds) {
  forecast_.add(spent_on, microseconds);
  schedule_.host().time = schedule_.host().time + microseconds;
}

double EmulatedHost::migrate(Address address, Processor to, double gbs) {
  auto* const buffer = gpu_.memory.on_host(address);
  if (buffer == nullptr || buffer->kind != Memory::unified ||
      std::exchange(buffer->holder, to) == to)
    return 0;
  return static_cast<double>(buffer->bytes.size()) / gbs / 1e3;
}

}  // namespace gpulab
