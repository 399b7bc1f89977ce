#include "emulator/hand.hpp"

namespace gpulab::emulator {

Hand::Hand(const Launch& whole, Analyses analyses, const Rights& rights, bool records_all_reads)
    : rights_(rights),
      records_all_reads_(records_all_reads),
      launch_{.code = whole.code,
              .geometry = whole.geometry,
              .memory = whole.memory,
              .findings = findings_,
              .output = output_,
              .sampler = whole.sampler,
              .preparer = this,
              .deferred_atomics = &stint_.atomics},
      checks_(launch_, analyses, stint_.sectors, stint_.worst) {
  checks_.races.written_buffers = &rights.written;
}

Stint Hand::run(Index first, Index count, const std::function<void(Index)>& pause) {
  constexpr Index slice = 1 << 20;
  const Geometry& geometry = launch_.geometry;
  // A new one, so that what is left in its registers does not depend on which hand this is.
  Block& block = block_.emplace(launch_, 0);
  for (Index k = first; k < first + count; ++k) {
    const Index effort_before = launch_.effort;
    block.start(geometry.order.at(k, geometry.grid.count()));
    Block::State state{};
    while ((state = block.run(launch_.effort + slice)) == Block::State::out_of_effort)
      pause(block.effort());
    pause(block.effort());
    if (state != Block::State::finished || !findings_.is_empty()) throw Halt{};
    stint_.efforts.push_back(launch_.effort - effort_before);
  }
  return std::exchange(stint_, {.worst = stint_.worst});
}

void Hand::prepare(const Access& access) {
  if (access.space() == ptx::Space::param) return;
  const bool is_written = std::ranges::count(rights_.written, access.region) > 0;
  const bool is_updated = std::ranges::count(rights_.updated, access.region) > 0;
  const Op& op = launch_.code.ops[access.pc];
  const bool may_wait = !op.is_result_used && op.purpose != Purpose::swap &&
                        access.strength == Strength::device &&
                        access.lanes == access.warp->active();
  const bool is_allowed = access.kind == AccessKind::atomic
                              ? is_updated && may_wait
                              : is_written || (access.kind == AccessKind::load && !is_updated);
  if (!is_allowed) throw Halt{};
  if (is_written || records_all_reads_) footprints_.accessed(access);
}

}  // namespace gpulab::emulator
