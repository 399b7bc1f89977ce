#include "runtime/hazards.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

namespace gpulab::runtime {
namespace {

std::string stream_name(Index id) {
  return id == 0 ? "the default stream" : fmt::format("stream {}", id);
}

void widen(ByteRange& hull, const ByteRanges& ranges) {
  if (ranges.empty()) return;
  hull = {hull.end == 0 ? ranges.front().first : std::min(hull.first, ranges.front().first),
          std::max(hull.end, ranges.back().end)};
}

}  // namespace

void Hazards::add(const Allocation& allocation, Use use, const Progress& follows) {
  Pending& pending = pending_[allocation.start];
  pending.allocation = &allocation;
  for (const Use& earlier : pending.uses) {
    const auto clash =
        follows.covers(earlier.ticket) ? std::nullopt : use.footprint.clash_with(earlier.footprint);
    if (!clash) continue;
    findings_.report(
        FindingKind::missing_sync, use.site,
        fmt::format("{} in {} {} byte {} of {}, and {} at {} in {} {} it, with nothing to order "
                    "the two streams. "
                    "Record an event after the first, and wait for it with cudaStreamWaitEvent, or "
                    "use one stream",
                    use.by, stream_name(use.ticket.stream), verb(clash->own), clash->offset,
                    allocation.name, earlier.by, line_name(earlier.site, use.site),
                    stream_name(earlier.ticket.stream), verb(clash->other)));
  }
  // A long loop must not make each launch slower than the last.
  constexpr std::size_t most_remembered = 128;
  if (pending.uses.size() == most_remembered) pending.uses.pop_front();
  pending.uses.push_back(std::move(use));
}

void Hazards::settle(const Progress& host) {
  for (auto& [start, pending] : pending_) {
    std::erase_if(pending.uses, [&](const Use& use) { return host.covers(use.ticket); });
    if (pending.allocation->is_shared_with_host()) protect(pending);
  }
  std::erase_if(pending_, [](const auto& entry) { return entry.second.uses.empty(); });
}

bool Hazards::explains(const Allocation& allocation, Address address, bool is_write,
                       const Site& site) {
  const auto found = pending_.find(allocation.start);
  if (found == pending_.end() || !allocation.is_shared_with_host()) return false;
  const Index offset = allocation.offset_of(address);
  const auto kind = is_write ? emulator::AccessKind::store : emulator::AccessKind::load;
  const Footprint access = Footprint::of(kind, {{offset, offset + 1}});
  for (const Use& use : found->second.uses) {
    const auto clash = access.clash_with(use.footprint);
    if (!clash) continue;
    findings_.report(
        FindingKind::missing_sync, site,
        fmt::format("the host {} byte {} of {}, and {} at {} {} it, and may not have finished. "
                    "Call {} first",
                    verb(kind), offset, allocation.name, use.by, line_name(use.site, site),
                    verb(clash->other),
                    use.ticket.stream == 0 ? "cudaDeviceSynchronize()" : "cudaStreamSynchronize"));
    found->second.uses.clear();
    protect(found->second);
    return true;
  }
  // Other bytes of the page are in use. The rest of it goes unwatched until the next call.
  host_.protect(address, 1, PROT_READ | PROT_WRITE);
  found->second.has_holes = true;
  return true;
}

void Hazards::protect(Pending& pending) {
  Protection wanted;
  for (const Use& use : pending.uses) {
    const auto& [reads, writes, atomics] = use.footprint.by_kind;
    widen(wanted.from_writes, reads);
    widen(wanted.from_all, writes);
    widen(wanted.from_all, atomics);
  }
  if (wanted == pending.protection && !std::exchange(pending.has_holes, false)) return;
  pending.protection = wanted;
  const Address start = pending.allocation->start;
  host_.protect(start, pending.allocation->bytes, PROT_READ | PROT_WRITE);
  for (const auto& [range, allowed] :
       {std::pair{wanted.from_writes, PROT_READ}, {wanted.from_all, PROT_NONE}}) {
    if (range.end > 0) host_.protect(start + range.first, range.end - range.first, allowed);
  }
}

}  // namespace gpulab::runtime
