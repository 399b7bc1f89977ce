#include "timing/sm.hpp"

#include <queue>

namespace gpulab::timing {
namespace {

// In cycles.
constexpr double predicate_to_branch = 8;
constexpr double branch_taken = 11;
constexpr double branch_not_taken = 5;
constexpr double barrier_latency = 12;
constexpr double cycles_for_each_warp = 2;  // At a barrier, and at the start of a block.

struct Warp {
  const WarpRecord* record = nullptr;
  const std::vector<u32>* places = nullptr;
  std::vector<Step> steps;
  std::size_t next = 0;
  int index = 0, block = 0;

  std::vector<Arrival> scoreboard;  // When each register can be read.
  Arrival resumption;
  double last_issue = 0;
  std::vector<Arrival> copies;  // By group; the last is still open.
  double stored_at = 0;
  float spill_loads = 0, spill_stores = 0;  // That are due.
  u32 spills = 0;
  double first_clock = -1;
  double added_cycles = 0;  // By the turns of loops that are not in the record.
};

struct Block {
  std::span<Warp> warps;
  double started = 0, ended = 0;
  std::size_t running = 0;
  std::vector<Warp*> at_barrier;
  double last_arrival = 0;
  double true_end = 0;
};

struct Scheduler {
  Server issue;
  std::array<Server, unit_count> units;
};

class Sm {
 public:
  Sm(const Records& records, Index resident, MachineCode& code, const Timings& timings,
     MemorySystem& memory, const Footprint& footprint)
      : records_(records),
        code_(code),
        ops_(code.ops()),
        timings_(timings),
        memory_(memory),
        footprint_(footprint),
        blocks_(std::min<std::size_t>(resident, records.size())),
        warps_(blocks_.size() * records.front()->warps.size()) {
    replay_.waits.resize(ops_.size());
    const std::size_t each = records.front()->warps.size();
    for (std::size_t k = 0; k < warps_.size(); ++k) {
      warps_[k].index = static_cast<int>(k);
      warps_[k].block = static_cast<int>(k / each);
    }
    for (std::size_t k = 0; k < blocks_.size(); ++k)
      blocks_[k].warps = std::span(warps_).subspan(k * each, each);
  }

  Replay run() {
    for (Block& block : blocks_) start(block, 0);
    while (!queue_.empty()) {
      Warp& warp = warps_[queue_.top().second];
      queue_.pop();
      issue(warp);
    }
    sum_up();
    return std::move(replay_);
  }

 private:
  void start(Block& block, double free_at) {
    if (started_ == records_.size()) return;
    const BlockRecord& record = *records_[started_++];
    const double start = dispatcher_.serve(free_at, timings_.block_interval);
    block = {.warps = block.warps, .started = start, .running = block.warps.size()};
    for (std::size_t k = 0; k < block.warps.size(); ++k) {
      Warp& warp = block.warps[k];
      warp.record = &record.warps[k];
      warp.places = &footprint_.places_of(record.warps[k]);
      warp.steps = code_.steps_of(record.warps[k]);
      warp.next = 0;
      warp.scoreboard.assign(code_.planes(), {});
      warp.last_issue = start + cycles_for_each_warp * static_cast<double>(k);
      warp.resumption = {warp.last_issue};
      warp.copies = {{}};
      warp.first_clock = -1;
      warp.added_cycles = 0;
    }
    for (Warp& warp : block.warps) await_next(warp);
  }

  // Works out when the warp's next instruction can issue. False if it has none.
  bool prepare_next(Warp& warp) const {
    for (; warp.next < warp.steps.size(); ++warp.next) {
      const Step step = warp.steps[warp.next];
      const MachineOp& op = ops_[step.pc];
      Arrival operands;
      for (const u32 plane : op.reads) operands.delay_to(warp.scoreboard[plane]);
      if (op.role == Role::merged) {
        for (const u32 plane : op.writes) warp.scoreboard[plane] = operands;
        continue;
      }
      if (op.role == Role::branch || op.role == Role::skip) operands.time += predicate_to_branch;
      warp.resumption.delay_to(operands);
      return true;
    }
    return false;
  }

  void await_next(Warp& warp) {
    prepare_next(warp) ? queue_.emplace(warp.resumption.time, warp.index) : finish(warp);
  }

  // A warp keeps its scheduler for a few instructions that need not wait.
  void issue(Warp& warp) {
    Scheduler& scheduler = schedulers_[warp.index % scheduler_count];
    for (int streak = 1;; ++streak) {
      const Step step = warp.steps[warp.next++];
      const MachineOp& op = ops_[step.pc];
      const double slots = op.role == Role::skip && step.jumps ? op.skipped_slots : op.slots;
      const double now = scheduler.issue.serve(warp.resumption.time, slots);
      charge(warp, step.pc, warp.resumption);
      charge(warp, step.pc, {now, Wait::turn});
      warp.resumption = {now + std::max<double>(slots, op.role == Role::skip ? 0 : op.hold),
                         op.hold > op.slots ? Wait::result : Wait::turn};
      if (op.role == Role::barrier) return arrive(warp, now);
      execute(warp, step, scheduler, now);
      if (op.spill_loads + op.spill_stores > 0) spill(warp, op, scheduler);

      if (!prepare_next(warp)) return finish(warp);
      const bool goes_on = streak < 8 && warp.resumption.time <= scheduler.issue.free_at &&
                           ops_[warp.steps[warp.next].pc].role == Role::arithmetic;
      if (!goes_on) return queue_.emplace(warp.resumption.time, warp.index);
    }
  }

  void execute(Warp& warp, Step step, Scheduler& scheduler, double now) {
    const MachineOp& op = ops_[step.pc];
    Arrival result{now + op.latency, Wait::result};
    const auto take = [&](const MemorySystem::Answer& answer) {
      result = answer.result;
      warp.resumption.delay_to(answer.resumption);
    };
    if (op.unit != Unit::none) {
      const double wait =
          scheduler.units[static_cast<std::size_t>(op.unit)].serve(now, op.unit_cycles) - now;
      result.time += wait;
      warp.resumption.delay_to({warp.resumption.time + wait, Wait::unit});
    } else if (step.has_request()) {
      take(memory_.serve(op, warp.record->requests[step.request], asker(warp), now));
      if (op.role == Role::async_copy) warp.copies.back().delay_to(result);
      if (op.role == Role::store) warp.stored_at = memory_.sent_at();
    } else if (op.role == Role::shuffle) {
      take(memory_.shuffle(now));
    } else if (op.role != Role::arithmetic) {
      control(warp, step, now);
    }
    for (const u32 plane : op.writes) warp.scoreboard[plane] = result;
  }

  void control(Warp& warp, Step step, double now) {
    const MachineOp& op = ops_[step.pc];
    if (op.role == Role::branch) {
      warp.resumption = {
          now + std::max(op.slots, op.hold) - 1 + (step.jumps ? branch_taken : branch_not_taken),
          Wait::branch};
    } else if (op.role == Role::commit_copies) {
      warp.copies.emplace_back();
    } else if (op.role == Role::await_copies) {
      const bool waits_for_all = op.groups_to_spare == 0;
      const auto due = std::max<Index>(0, std::ssize(warp.copies) - 1 - op.groups_to_spare);
      for (const Arrival& group : std::span(warp.copies).first(due + (waits_for_all ? 1 : 0)))
        warp.resumption.delay_to(group);
      warp.copies.erase(warp.copies.begin(), warp.copies.begin() + due);
    } else if (op.role == Role::fence) {
      warp.resumption = {std::max(now, warp.stored_at) + 2 * timings_.l2_latency, Wait::l2};
    } else if (op.role == Role::clock) {
      if (warp.first_clock < 0) warp.first_clock = now + warp.added_cycles;
      replay_.clocked_cycles =
          std::max(replay_.clocked_cycles, now + warp.added_cycles - warp.first_clock);
    }
  }

  void spill(Warp& warp, const MachineOp& op, Scheduler& scheduler) {
    static const MachineOp load{.role = Role::load};
    static const MachineOp store{.role = Role::store};
    warp.spill_loads += op.spill_loads;
    warp.spill_stores += op.spill_stores;
    for (const auto& [due, access] :
         {std::pair{&warp.spill_loads, &load}, {&warp.spill_stores, &store}}) {
      for (; *due >= 1; --*due) {
        const double now = scheduler.issue.serve(warp.resumption.time, 1);
        warp.resumption.delay_to(
            memory_.spill(*access, warp.spills++ % code_.spilled_words(), asker(warp), now)
                .resumption);
      }
    }
  }

  static MemorySystem::Asker asker(const Warp& warp) {
    return {*warp.record, *warp.places, warp.block, warp.index};
  }

  void charge(Warp& warp, Pc pc, const Arrival& until) {
    const double cycles = until.time - std::exchange(warp.last_issue, until.time);
    const Pc origin = ops_[pc].origin;
    const double weight = warp.record->weight(origin);
    replay_.waits[origin][static_cast<std::size_t>(until.cause)] += cycles * weight;
    warp.added_cycles += cycles * (weight - 1);
  }

  void arrive(Warp& warp, double now) {
    Block& block = blocks_[warp.block];
    block.at_barrier.push_back(&warp);
    block.last_arrival = std::max(block.last_arrival, now);
    release_if_complete(block);
  }

  void release_if_complete(Block& block) {
    if (block.at_barrier.empty() || block.at_barrier.size() < block.running) return;
    double time = block.last_arrival + barrier_latency;
    for (Warp* warp : std::exchange(block.at_barrier, {})) {
      warp->resumption = {time += cycles_for_each_warp, Wait::barrier};
      charge(*warp, warp->steps[warp->next - 1].pc, warp->resumption);
      await_next(*warp);
    }
  }

  void finish(Warp& warp) {
    Block& block = blocks_[warp.block];
    const double end = std::max(warp.resumption.time, warp.stored_at);
    block.ended = std::max(block.ended, end);
    block.true_end = std::max(block.true_end, end + warp.added_cycles);
    block.last_arrival = std::max(block.last_arrival, warp.last_issue);
    if (--block.running > 0) return release_if_complete(block);
    residence_ += block.ended + timings_.block_turnaround - block.started;
    added_residence_ += block.true_end - block.ended;
    replay_.cycles = std::max(replay_.cycles, block.ended);
    start(block, block.ended + timings_.block_turnaround);
  }

  void sum_up() {
    auto busy = memory_.busy_cycles();
    busy.emplace_back(Bottleneck::blocks, dispatcher_.busy);
    // In the order of Unit.
    constexpr std::array blamed{Bottleneck::issue,   Bottleneck::issue, Bottleneck::integer,
                                Bottleneck::integer, Bottleneck::fp64,  Bottleneck::special,
                                Bottleneck::tensor};
    for (std::size_t unit = 0; unit < unit_count; ++unit) {
      double sum = 0;
      for (const Scheduler& scheduler : schedulers_)
        sum += unit == 0 ? scheduler.issue.busy : scheduler.units[unit].busy;
      busy.emplace_back(blamed[unit], sum / scheduler_count);
    }
    const auto [busiest, busy_cycles] =
        std::ranges::max(busy, {}, &std::pair<Bottleneck, double>::second);
    const double stretch = 1 + added_residence_ / residence_;
    const double period = std::max(busy_cycles, residence_ / static_cast<double>(blocks_.size()));
    replay_.cycles = stretch * std::max(replay_.cycles, memory_.done_at());
    replay_.each_further_block = stretch * period / static_cast<double>(records_.size());
    replay_.busy_for_each_block = stretch * busy_cycles / static_cast<double>(records_.size());
    constexpr double share_that_limits = 0.7;
    replay_.limiter = busy_cycles >= share_that_limits * period ? busiest : Bottleneck::latency;
  }

  const Records& records_;
  MachineCode& code_;
  const std::vector<MachineOp>& ops_;
  const Timings& timings_;
  MemorySystem& memory_;
  const Footprint& footprint_;

  std::vector<Block> blocks_;
  std::vector<Warp> warps_;
  std::array<Scheduler, scheduler_count> schedulers_;
  Server dispatcher_;
  using Turn = std::pair<double, int>;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> queue_;
  std::size_t started_ = 0;
  double residence_ = 0, added_residence_ = 0;  // Summed over the blocks.
  Replay replay_;
};

}  // namespace

Replay replay(const Records& blocks, Index resident, MachineCode& code, const Timings& timings,
              MemorySystem& memory, const Footprint& footprint) {
  return Sm(blocks, resident, code, timings, memory, footprint).run();
}

}  // namespace gpulab::timing
