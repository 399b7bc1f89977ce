#include "emulator/observers/footprint.hpp"

#include <algorithm>

#include "emulator/warp.hpp"

namespace gpulab::emulator {

namespace {

constexpr Index words_in_a_piece = 512;

void for_each_used_word(const FootprintRecorder::Touched& touched, const auto& visit) {
  for (Index piece = 0; piece < std::ssize(touched.used_pieces); ++piece) {
    if (!touched.used_pieces[piece]) continue;
    for (Index word = piece * words_in_a_piece; word < (piece + 1) * words_in_a_piece; ++word)
      visit(word);
  }
}

ZeroedArray<u64>& bits_of(FootprintRecorder::Touched& touched, std::size_t kind) {
  if (touched.bits[kind].empty())
    touched.bits[kind] = ZeroedArray<u64>(touched.used_pieces.size() * words_in_a_piece);
  return touched.bits[kind];
}

}  // namespace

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

FootprintRecorder::Touched::Touched(Region& of)
    : region(&of), used_pieces(ceil_div(of.size(), 64 * words_in_a_piece)) {}

Footprint FootprintRecorder::Touched::footprint(Index shift) const {
  Footprint footprint;
  for (std::size_t kind = 0; kind < bits.size(); ++kind) {
    if (bits[kind].empty()) continue;
    ByteRanges& ranges = footprint.by_kind[kind];
    for_each_used_word(*this, [&](Index word) {
      for (u64 rest = bits[kind][word]; rest != 0; rest &= rest + (rest & -rest)) {
        const int skipped = std::countr_zero(rest);
        const Index first = shift + word * 64 + skipped;
        if (ranges.empty() || ranges.back().end != first) ranges.push_back({first, first});
        ranges.back().end += std::countr_one(rest >> skipped);
      }
    });
  }
  return footprint;
}

[[gnu::noinline]] void FootprintRecorder::accessed(const Access& access) {
  if (access.space() == ptx::Space::shared) return;
  const Region& region = *access.region;
  Touched& own = touched.try_emplace(region.start(), *access.region).first->second;
  const auto& bits = bits_of(own, static_cast<std::size_t>(access.kind));
  own.has_strong_store |= access.kind == AccessKind::store && access.is_strong();

  const auto mark = [&](u32 offset, u64 ones) {
    bits[offset / 64] |= ones << offset % 64;
    own.used_pieces[offset / 64 / words_in_a_piece] = true;
  };
  const bool fills_words = access.is_one_row() && access.offsets[0] % 64 == 0;
  for (const int lane : each(fills_words ? bit(0) | bit(16) : access.lanes))
    mark(access.offsets[lane], fills_words ? ~u64{0} : (u64{1} << access.width) - 1);

  const bool may_be_unwritten = access.reads() && !region.is_all_written();
  for (const int lane : each(may_be_unwritten ? access.lanes : 0)) {
    if (!own.unwritten_read && !region.is_any_written(access.offsets[lane], access.width))
      own.unwritten_read = {access.warp->launch().source(access.pc), access.offsets[lane],
                            access.width};
  }
}

bool FootprintRecorder::absorb(const FootprintRecorder& other) {
  constexpr auto load = static_cast<std::size_t>(AccessKind::load);
  constexpr auto store = static_cast<std::size_t>(AccessKind::store);
  u64 clashes = 0;
  for (const auto& entry : other.touched) {
    const Touched& theirs = entry.second;
    Touched& own = touched.try_emplace(entry.first, *theirs.region).first->second;
    own.has_strong_store |= theirs.has_strong_store;
    if (!own.unwritten_read) own.unwritten_read = theirs.unwritten_read;
    for_each_used_word(theirs, [&](Index word) {
      const auto at = [&](const Touched& of, std::size_t kind) {
        return of.bits[kind].empty() ? 0 : of.bits[kind][word];
      };
      clashes |= (at(theirs, store) & (at(own, load) | at(own, store))) |
                 (at(theirs, load) & at(own, store));
      for (std::size_t kind = 0; kind < own.bits.size(); ++kind) {
        if (at(theirs, kind) != 0) bits_of(own, kind)[word] |= at(theirs, kind);
      }
      own.used_pieces[word / words_in_a_piece] = true;
    });
  }
  return clashes == 0;
}

}  // namespace gpulab::emulator
