#include "runtime/allocations.hpp"

#include <fmt/format.h>
#include "core/numbers.hpp"
#include "core/text.hpp"

namespace gpulab::runtime {

Allocation& Allocations::allocate(MemoryKind kind, std::string name, Index bytes,
                                  const Site& site) {
  const Index room = kind == MemoryKind::device ? free_device_bytes() : free_shared_bytes_;
  if (bytes < 0 || bytes > room) {
    throw CallFailed{cudaErrorMemoryAllocation,
                     fmt::format("it asks for {}, and only {} are free",
                                 format_bytes(static_cast<double>(static_cast<std::size_t>(bytes))),
                                 format_bytes(static_cast<double>(room)))};
  }
  Allocation made{kind, std::move(name), 0, bytes, site};
  if (made.is_on_device()) {
    made.start = memory_.allocate(made.name, ptx::Space::global, bytes, 0);
    if (tracks_writes_) memory_.forget_writes(made.start);
    device_bytes_ += bytes;
  } else {
    made.start = host_.share(bytes);
    free_shared_bytes_ -= bytes;
    memory_.share(made.name, host_.shared(made.start, bytes), 0, made.start);
  }
  Allocation& kept = all_[made.start] = made;
  if (kind == MemoryKind::managed) fresh_managed_[kept.start] = &kept;
  return kept;
}

Allocation& Allocations::register_host(Address start, std::string name, Index bytes,
                                       const Site& site) {
  Allocation& made = all_[start] = {MemoryKind::registered, std::move(name), start, bytes, site};
  made.may_leak = false;
  made.mirror.resize(bytes);
  memory_.share(made.name, made.mirror, 0, start);
  registered_.insert(&made);
  return made;
}

void Allocations::release(Allocation& allocation, const Site& site) {
  memory_.release(allocation.start);
  allocation.freed_at = site;
  if (allocation.is_on_device()) device_bytes_ -= allocation.bytes;
  if (allocation.is_shared_with_host()) {
    host_.unshare(allocation.start, allocation.bytes);
    free_shared_bytes_ += allocation.bytes;
  }
  // The host's own addresses will be used again.
  if (registered_.erase(&allocation) > 0) all_.erase(all_.find(allocation.start));
}

Allocation* Allocations::find(Address address) {
  if (emulator::window_of(address) >= emulator::first_buffer_window) {
    const Address start = emulator::window_middle(emulator::window_of(address));
    const auto known = all_.find(start);
    if (known != all_.end()) return &known->second;
    const emulator::Region* const region = memory_.find(start);
    if (region == nullptr) return nullptr;
    return &(all_[start] = {.kind = MemoryKind::variable,
                            .name = region->name(),
                            .start = start,
                            .bytes = region->size(),
                            .may_leak = false});
  }
  const auto after = all_.upper_bound(address);
  if (after == all_.begin()) return nullptr;
  Allocation& before = std::prev(after)->second;
  const Index slack = before.kind == MemoryKind::registered ? 0 : 4096;
  return before.offset_of(address) < before.bytes + slack ? &before : nullptr;
}

std::vector<const Allocation*> Allocations::watch_fresh_managed() {
  std::vector<const Allocation*> fresh;
  std::erase_if(fresh_managed_, [&](const auto& entry) {
    const Allocation& memory = *entry.second;
    // A __managed__ variable is promised to start as zero.
    if (memory.freed_at || !memory.may_leak || host_.is_touched(memory.start, memory.bytes))
      return true;
    memory_.forget_writes(fresh.emplace_back(&memory)->start);
    return false;
  });
  return fresh;
}

void Allocations::fetch_mirrors() {
  for (Allocation* const allocation : registered_)
    host_.read(allocation->start, allocation->mirror);
}

void Allocations::return_mirrors() {
  for (Allocation* const allocation : registered_)
    host_.write(allocation->start, allocation->mirror);
}

std::string name_in(std::string_view line, std::string_view call) {
  const std::size_t opening =
      line.find('(', line.find(call.substr(0, std::string_view("cudaHost").size())));
  if (opening == std::string_view::npos) return "buffer";
  std::string_view argument = line.substr(opening + 1);
  argument = argument.substr(0, argument.find(','));
  argument.remove_prefix(argument.find_last_of("&*") + 1);
  std::string name(argument);
  std::erase_if(name, [](char c) { return c == '(' || c == ')' || c == ' '; });
  return name.empty() ? "buffer" : name;
}

}  // namespace gpulab::runtime
