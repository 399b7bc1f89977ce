#include "emulator/observers/aliasing.hpp"

#include "emulator/block.hpp"

namespace gpulab::emulator {

AliasingCheck::AliasingCheck(Launch& launch) : launch_(launch) {
  // Null stands for dynamic shared memory.
  std::map<const Region*, std::vector<std::size_t>> bases_by_target;
  const auto& bases = launch.code.bases;
  for (std::size_t k = 0; k < std::min<std::size_t>(bases.size(), 127); ++k) {
    Address pointer = 0;
    if (const auto argument = bases[k].argument)
      launch.memory.read(launch.code.arguments[*argument],
                         std::as_writable_bytes(std::span(&pointer, 1)));
    const Region* const target = launch.memory.find(pointer);
    if (target != nullptr || !bases[k].argument) bases_by_target[target].push_back(k);
  }
  for (const auto& [target, sharers] : bases_by_target) {
    if (sharers.size() > 1) suspects_.insert(sharers.begin(), sharers.end());
  }
}

void AliasingCheck::block_started(const Block& block) { uses_.erase(&block.shared()); }

[[gnu::noinline]] void AliasingCheck::accessed(const Access& access) {
  const auto base = launch_.code.ops[access.pc].base;
  if (!base || !suspects_.contains(*base)) return;
  ZeroedArray<Use>& uses = uses_[access.region];
  if (uses.empty()) uses = ZeroedArray<Use>(access.region->size());
  const auto own = static_cast<u16>(*base + 1);
  for (const int lane : each(access.lanes)) {
    for (Use& use : uses.span().subspan(access.offsets[lane], access.width)) {
      if (use.first == 0) use.first = own;
      if (use.first != own) use.second = own;
      use.is_written |= access.writes() ? 1 : 0;
      if (use.second != 0 && use.is_written != 0) return report(access, lane, use);
    }
  }
}

void AliasingCheck::report(const Access& access, int lane, const Use& use) {
  const Base& first = launch_.code.bases[use.first - 1];
  const Base& second = launch_.code.bases[use.second - 1];
  if (!reported_.insert(std::minmax({u16{use.first}, u16{use.second}})).second) return;
  launch_.findings.report(
      {.kind = FindingKind::aliasing,
       .where = launch_.source(access.pc),
       .array = second.name,
       .severity = Severity::warning},
      [&] {
        return fmt::format(
            "{} {} bytes that are used through both {} and {}. {}", access.warp->thread_name(lane),
            verb(access.kind), first.name, second.name,
            first.argument ? "Their __restrict__ promises that they do not overlap: pass separate "
                             "buffers, or take it out"
                           : "All extern __shared__ arrays start at the same address: declare one, "
                             "and put the second at an offset in it");
      });
}

}  // namespace gpulab::emulator
