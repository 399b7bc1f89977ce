#include "emulator/observers/banks.hpp"

#include <algorithm>

namespace gpulab::emulator {
namespace {

// Whether each lane wants the same address as its partner, or one of the two is idle.
bool partners_agree(const Access& access, int distance) {
  const LaneMask differing = lanes_where([&](int i) {
    return has(access.lanes, i ^ distance) && access.offsets[i] != access.offsets[i ^ distance];
  });
  return (differing & access.lanes) == 0;
}

// The usual case, and quicker to tell than how deep a conflict goes.
bool want_one_word_a_bank(const Access& access, LaneMask lanes) {
  const auto words =
      make_lanes([&](int i) { return static_cast<u32>(access.offsets[i] / bank_bytes); });
  std::array<u32, bank_count> wanted{};
  for (const int lane : each(lanes)) wanted[words[lane] % bank_count] = words[lane];
  const LaneMask displaced =
      lanes_where([&](int i) { return wanted[words[i] % bank_count] != words[i]; });
  return (displaced & lanes) == 0;
}

// The most words that these lanes want from one bank. A wide access covers neighbouring banks
// alike, so its first word stands for it. Lanes that read or write one word share it; atomics
// queue.
Index deepest_bank(const Access& access, LaneMask lanes) {
  if (access.kind != AccessKind::atomic && want_one_word_a_bank(access, lanes)) return 1;
  std::array<u8, bank_count> depth{};
  std::array<Lanes<u32>, bank_count> words;
  for (const int lane : each(lanes)) {
    const u32 word = access.offsets[lane] / bank_bytes;
    const u32 bank = word % bank_count;
    auto* const end = words[bank].begin() + depth[bank];
    if (access.kind == AccessKind::atomic || std::find(words[bank].begin(), end, word) == end) {
      words[bank][depth[bank]++] = word;
    }
  }
  return std::ranges::max(depth);
}

}  // namespace

// Accesses of 8 and 16 bytes go by half and quarter warps. A load in which lanes pair up, with
// their neighbour or with the next but one, has half as much to deliver, and its groups are twice
// as large. tests/data/hopper/banks.txt has the hardware's word for it.
int lanes_per_group(const Access& access) {
  if (access.width <= bank_bytes) return warp_size;
  const bool pairs_up =
      access.kind == AccessKind::load && (partners_agree(access, 1) || partners_agree(access, 2));
  return static_cast<int>(bank_count * bank_bytes / access.width) * (pairs_up ? 2 : 1);
}

BankCost bank_cost(const Access& access) {
  const int size = lanes_per_group(access);
  BankCost cost;
  for (int first = 0; first < warp_size; first += size) {
    const LaneMask group = access.lanes & all_lanes >> (warp_size - size) << first;
    if (group == 0) continue;
    const Index wavefronts = deepest_bank(access, group);
    cost.wavefronts += wavefronts;
    cost.conflicts += wavefronts - 1;
  }
  return cost;
}

}  // namespace gpulab::emulator
