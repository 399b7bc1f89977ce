#include "runtime/footprint.hpp"

#include <algorithm>

#include "emulator/warp.hpp"

namespace gpulab::runtime {

using emulator::AccessKind;

Footprint Footprint::of(AccessKind kind, ByteRanges ranges) {
  Footprint footprint;
  footprint.by_kind[static_cast<std::size_t>(kind)] = std::move(ranges);
  return footprint;
}

Index Footprint::bytes() const {
  Index total = 0;
  for (const ByteRanges& ranges : by_kind) {
    for (const ByteRange& range : ranges) total += range.end - range.first;
  }
  return total;
}

std::optional<Footprint::Clash> Footprint::clash_with(const Footprint& other) const {
  constexpr std::array kinds{AccessKind::load, AccessKind::store, AccessKind::atomic};
  for (const AccessKind own : kinds) {
    for (const AccessKind theirs : kinds) {
      if (own == theirs && own != AccessKind::store) continue;
      const ByteRanges& others = other.by_kind[static_cast<std::size_t>(theirs)];
      for (const ByteRange& range : by_kind[static_cast<std::size_t>(own)]) {
        const auto next = std::ranges::upper_bound(others, range.first, {}, &ByteRange::end);
        if (next == others.end()) break;
        if (next->first < range.end) return Clash{std::max(range.first, next->first), own, theirs};
      }
    }
  }
  return std::nullopt;
}

Footprint FootprintRecorder::Touched::footprint(Index shift) const {
  Footprint footprint;
  for (std::size_t kind = 0; kind < bits.size(); ++kind) {
    ByteRanges& ranges = footprint.by_kind[kind];
    for (Index word = hull.first / 64; !bits[kind].empty() && word * 64 < hull.end; ++word) {
      for (std::uint64_t rest = bits[kind][word]; rest != 0; rest &= rest + (rest & -rest)) {
        const int skipped = std::countr_zero(rest);
        const Index first = shift + word * 64 + skipped;
        if (ranges.empty() || ranges.back().end != first) ranges.push_back({first, first});
        ranges.back().end += std::countr_one(rest >> skipped);
      }
    }
  }
  return footprint;
}

void FootprintRecorder::accessed(const emulator::Access& access) {
  if (access.space() == ptx::Space::shared) return;
  const emulator::Region& region = *access.region;
  const auto [place, is_new] = places_.try_emplace(&region, touched_.size());
  Touched& touched =
      (is_new ? touched_.emplace_back(&region, Touched{}) : touched_[place->second]).second;
  auto& bits = touched.bits[static_cast<std::size_t>(access.kind)];
  if (bits.empty()) bits = ZeroedArray<std::uint64_t>(ceil_div(region.size(), 64));
  touched.has_strong_store |= access.kind == AccessKind::store && access.is_strong();

  const bool may_be_unwritten = access.reads() && !region.is_all_written();
  const std::uint64_t ones = (std::uint64_t{1} << access.width) - 1;
  for (const int lane : emulator::each(access.lanes)) {
    const Index offset = access.offsets[lane];
    bits[offset / 64] |= ones << offset % 64;
    touched.hull = {std::min(touched.hull.first, offset),
                    std::max(touched.hull.end, offset + access.width)};
    if (may_be_unwritten && !touched.unwritten_read &&
        !region.is_any_written(offset, access.width)) {
      touched.unwritten_read = {access.warp->launch().source(access.pc), offset, access.width};
    }
  }
}

}  // namespace gpulab::runtime
