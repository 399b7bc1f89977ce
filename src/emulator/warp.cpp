#include "emulator/warp.hpp"

#include <algorithm>
#include <utility>

#include "emulator/block.hpp"
#include "emulator/observers/tracer.hpp"
#include "emulator/observers/undefined.hpp"

namespace gpulab::emulator {

Warp::Warp(Launch& launch, Block& block, int index)
    : launch_(launch),
      block_(block),
      index_(index),
      registers_(launch.code.planes),
      kernel_(std::make_shared<Activation>(Activation{&launch.code.routines[launch.code.kernel]})) {
  for (const auto& [reg, value] : launch.code.constants) {
    registers_.write(reg, broadcast(value), all_lanes);
  }
  set_special_registers(false);
  enter(*kernel_, all_lanes);
}

void Warp::start() {
  const Index threads = launch_.geometry.block.count();
  paths_.start(lanes_where([&](int lane) { return thread(lane) < threads; }), kernel_);
  set_special_registers(true);
  pending_copies.clear();
  launch_.effort += bulk_effort(Index{kernel_->frame_end()} * warp_size);
  recent_polls_ = {};
}

bool Warp::run(Index effort_limit) {
  Tracer* const tracer =
      launch_.tracer != nullptr && launch_.tracer->follows(*this) ? launch_.tracer : nullptr;
  Follower* const follower = launch_.follower;
  static const Index none = 0;
  const Index& undefined_registers =
      launch_.undefined != nullptr ? launch_.undefined->count_in(*this) : none;
  const Index effort_before = launch_.effort;
  turn_ = Turn::running;

  while (turn_ == Turn::running && launch_.effort < effort_limit && paths_.advance()) {
    const LaneMask lanes = paths_.current().lanes;
    const bool is_watched = undefined_registers != 0 || follower != nullptr || tracer != nullptr;
    if (const u32 stretch = launch_.code.ops[paths_.current().pc].stretch;
        stretch > 0 && !is_watched) {
      run_stretch(stretch, undefined_registers);
      continue;
    }
    pc_ = paths_.current().pc++;
    const Op& op = launch_.code.ops[pc_];
    active_ = op.guard ? lanes & read_mask(*op.guard) : lanes;

    ++launch_.effort;
    ++launch_.counters[pc_].warp_instructions;
    launch_.counters[pc_].thread_instructions += std::popcount(lanes);
    if (undefined_registers != 0) launch_.undefined->step(*this, op, lanes);
    if (follower != nullptr) follower->stepping(*this);
    if (active_ != 0) op.run(*this);
    if (tracer != nullptr) tracer->stepped(*this, lanes);
  }
  if (is_polling()) paths_.yield();
  return launch_.effort != effort_before;
}

// It ends early if a register comes to hold an undefined value.
void Warp::run_stretch(u32 count, const Index& undefined_registers) {
  const Pc first = paths_.current().pc;
  const Op* const ops = launch_.code.ops.data();
  Counters* const counters = launch_.counters.data();
  active_ = paths_.current().lanes;
  const Index threads = std::popcount(active_);
  Pc pc = first;
  for (; pc < first + count && undefined_registers == 0; ++pc) {
    ++counters[pc].warp_instructions;
    counters[pc].thread_instructions += threads;
    ops[pc_ = pc].run(*this);
  }
  launch_.effort += pc - first;
  paths_.current().pc = pc;
}

std::string Warp::thread_name(int lane) const {
  return launch_.thread_name(block_.index(), thread(lane));
}

Pc Warp::kernel_pc() const {
  Pc outermost = pc_;
  for (const auto* call = paths_.current().activation.get(); call->caller;
       call = call->caller.get()) {
    outermost = call->call_site;
  }
  return outermost;
}

Pc Warp::users_pc() const {
  Pc pc = pc_;
  for (const auto* call = paths_.current().activation.get();
       call->caller && launch_.source(pc).line == 0; call = call->caller.get())
    pc = call->call_site;
  return pc;
}

void Warp::enter(const Activation& activation, LaneMask lanes) {
  for (const int lane : each(lanes)) {
    if (stacks_[lane].size() < activation.frame_end()) stacks_[lane].resize(activation.frame_end());
  }
  for (const auto& [reg, offset] : activation.routine->frame_addresses) {
    registers_.write(reg, broadcast(window_middle(local_window) + activation.frame + offset),
                     lanes);
  }
}

void Warp::exit(LaneMask lanes) {
  paths_.exit(lanes);
  rendezvous_.release_complete_groups(*this);
  block_.threads_exited(std::popcount(lanes));
}

void Warp::report(FindingKind kind, int lane, const std::string& does, Severity severity) const {
  launch_.findings.report({.kind = kind, .where = launch_.source(users_pc()), .severity = severity},
                          [&] { return thread_name(lane) + " " + does; });
}

void Warp::halt(FindingKind kind, const std::string& does, Clue clue) const {
  launch_.halt(kind, users_pc(), thread_name(first_lane(active_)) + " " + does, clue);
}

[[gnu::noinline]] void Warp::signalled(Address address, bool is_poll) {
  if (launch_.geometry.order.kind == RunOrder::Kind::shuffled) end_turn();
  if (is_poll) polled(address);
}

void Warp::polled(Address address) {
  constexpr Index polls_before_yielding = 4;
  constexpr Index polls_before_parting = 32;

  const std::pair poll{pc_, address};
  if (std::ranges::count(recent_polls_, poll) == 0) {
    std::ranges::rotate(recent_polls_, recent_polls_.end() - 1);
    recent_polls_[0] = poll;
    repeated_polls_ = idle_polls_ = 0;
    return;
  }
  if (++repeated_polls_ % polls_before_yielding == 0) turn_ = Turn::yielded;

  // If nothing changes, the lane that holds a lock may be waiting at a join for those that want it.
  const bool is_idle = std::exchange(changes_at_last_poll_, launch_.changes) == launch_.changes;
  idle_polls_ = is_idle ? idle_polls_ + 1 : 0;
  if (idle_polls_ >= polls_before_parting) paths_.abandon_joins();
}

void Warp::set_special_registers(bool those_that_differ_by_block) {
  for (const auto& entry : launch_.code.specials) {
    const SpecialRegister& special = entry.second;
    if (special.differs_by_block != those_that_differ_by_block) continue;
    registers_.plane(entry.first.plane) =
        special.differs_by_block ? broadcast(special.value(*this, 0))
                                 : make_lanes([&](int lane) { return special.value(*this, lane); });
  }
}

}  // namespace gpulab::emulator
