#include "runtime/copying.hpp"

#include <fmt/format.h>

#include "timing/copies.hpp"

namespace gpulab::runtime {
namespace {

using emulator::AccessKind;

// A side, once it is known what memory it is in.
struct End {
  Side side;
  Allocation* allocation;

  bool is_on_device() const { return allocation != nullptr && allocation->is_on_device(); }
  bool is_managed() const {
    return allocation != nullptr && allocation->kind == MemoryKind::managed;
  }
  Address row(Box box, Index k) const {
    return side.start + k % box.height * side.pitch + k / box.height * side.slice_pitch;
  }
};

End end_at(Runtime& runtime, Side side, Box box, std::string_view does) {
  require(box.height == 1 || side.pitch >= box.width, cudaErrorInvalidPitchValue,
          "a row is wider than the pitch");
  const Index span = (box.depth - 1) * side.slice_pitch + (box.height - 1) * side.pitch + box.width;
  return {side, runtime.holder_of(side.start, span, does)};
}

void add_use(Effect& effect, const End& end, Box box, AccessKind kind) {
  if (end.allocation == nullptr) return;
  ByteRanges rows;
  for (Index k = 0; k < box.height * box.depth; ++k) {
    const Index first = end.allocation->offset_of(end.row(box, k));
    rows.push_back({first, first + box.width});
  }
  effect.uses.emplace_back(end.allocation, Footprint::of(kind, rows));
}

void require_direction(const End& to, const End& from, cudaMemcpyKind kind) {
  require(kind >= cudaMemcpyHostToHost && kind <= cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection,
          "its last argument is not a direction, such as cudaMemcpyHostToDevice");
  const bool wants_device_target =
      kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool wants_device_source =
      kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  if ((!wants_device_target || to.allocation != nullptr) &&
      (!wants_device_source || from.allocation != nullptr))
    return;
  const auto place = [](const End& end) { return end.is_on_device() ? "device" : "host"; };
  throw CallFailed{cudaErrorInvalidValue,
                   fmt::format("its pointers copy from the {} to the {}, but its last argument "
                               "gives another direction. The first argument is the destination",
                               place(from), place(to))};
}

void move_row(Runtime& runtime, const End& to, Address target, const End& from, Address source,
              Index bytes) {
  emulator::GlobalMemory& memory = runtime.machine.memory();
  if (to.is_on_device() && from.is_on_device()) return memory.copy(target, source, bytes);
  std::vector<std::byte> buffer(std::min<Index>(bytes, standin::window_bytes));
  for (Index done = 0; done < bytes; done += std::ssize(buffer)) {
    const auto part = std::span(buffer).first(std::min(std::ssize(buffer), bytes - done));
    if (from.is_on_device()) memory.read(source + done, part);
    const bool was_read = from.is_on_device() || runtime.host.read(source + done, part);
    if (was_read && to.is_on_device()) memory.write(target + done, part);
    if (was_read && (to.is_on_device() || runtime.host.write(target + done, part))) continue;
    runtime.findings.report(FindingKind::out_of_bounds, runtime.call.site,
                            fmt::format("{} {} {} bytes of the host's memory, but that memory is "
                                        "not so large. Check the pointer and the size",
                                        runtime.call.name, was_read ? "writes" : "reads", bytes));
    throw CallFailed{cudaErrorInvalidValue, ""};
  }
}

Effect move_box(Runtime& runtime, const End& to, const End& from, Box box) {
  for (Index k = 0; k < box.height * box.depth; ++k)
    move_row(runtime, to, to.row(box, k), from, from.row(box, k), box.width);
  const auto place = [](const End& end) {
    return end.is_on_device() ? "device" : end.is_managed() ? "managed" : "host";
  };
  const Index bytes = box.width * box.height * box.depth;
  const timing::Route route{from.is_on_device(), to.is_on_device(),
                            to.allocation == nullptr || from.allocation == nullptr};
  const timing::Model& model = runtime.model;
  Effect effect{.entry = TimelineEntry{.what = Activity::copy,
                                       .name = fmt::format("{} to {}", place(from), place(to)),
                                       .bytes = bytes,
                                       .time_us = timing::microseconds_to_copy(
                                           model.gpu, model.timings, route, bytes)},
                .by = "the copy",
                .engine = route.engine()};
  add_use(effect, from, box, AccessKind::load);
  add_use(effect, to, box, AccessKind::store);
  return effect;
}

}  // namespace

void copy(Runtime& runtime, Side to, Side from, Box box, cudaMemcpyKind kind, Stream& stream,
          Waits waits) {
  if (box.width * box.height * box.depth == 0) return;
  const End target = end_at(runtime, to, box, "writes");
  const End source = end_at(runtime, from, box, "reads");
  require_direction(target, source, kind);
  if (target.is_on_device() && box.height == 1 && !target.allocation->partial_copy &&
      to.start == target.allocation->start && box.width < target.allocation->bytes) {
    target.allocation->partial_copy = {runtime.call.site, box.width};
  }
  // A graph may outlive its memory, so the ends are looked up again.
  runtime.submit(stream, [=, &runtime](Stream& /*stream*/) {
    return move_box(runtime, end_at(runtime, to, box, "writes"),
                    end_at(runtime, from, box, "reads"), box);
  });
  const bool stays_on_device = target.is_on_device() && source.is_on_device();
  const bool blocks = waits == Waits::yes ? !stays_on_device : target.allocation == nullptr;
  if (blocks && !stream.capture) runtime.wait_for(stream);
}

void fill(Runtime& runtime, Side to, Box box, int value, Stream& stream, Waits waits) {
  const Index bytes = box.width * box.height * box.depth;
  if (bytes == 0) return;
  const Allocation* const allocation = end_at(runtime, to, box, "writes").allocation;
  require(allocation != nullptr, cudaErrorInvalidValue,
          "that is the host's own memory, which memset clears");
  runtime.submit(stream, [=, &runtime](Stream& /*stream*/) {
    const End target = end_at(runtime, to, box, "writes");
    runtime.allocations.fetch_mirrors();
    for (Index k = 0; k < box.height * box.depth; ++k)
      runtime.machine.memory().fill(target.row(box, k), box.width, static_cast<std::byte>(value));
    runtime.allocations.return_mirrors();
    const timing::Model& model = runtime.model;
    const double time =
        model.timings.launch_us + timing::microseconds_to_fill(model.gpu, model.timings, bytes);
    Effect effect{
        .entry =
            TimelineEntry{.what = Activity::set, .name = "memset", .bytes = bytes, .time_us = time},
        .by = "the memset"};
    add_use(effect, target, box, AccessKind::store);
    return effect;
  });
  if (waits == Waits::yes && !allocation->is_on_device() && !stream.capture)
    runtime.wait_for(stream);
}

}  // namespace gpulab::runtime
