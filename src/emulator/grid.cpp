#include "emulator/grid.hpp"

#include <list>

#include "core/error.hpp"
#include "emulator/block.hpp"
#include "emulator/platform.hpp"

namespace gpulab::emulator {
namespace {

class Grid {
 public:
  Grid(Launch& launch, const Budget& budget)
      : launch_(launch),
        budget_(budget),
        pace_{budget, launch.effort, launch.geometry.grid.count()},
        effort_at_progress_(launch.effort) {}

  void run(Crew& crew) {
    const Geometry& geometry = launch_.geometry;
    for (Index next = 0; next < geometry.grid.count() || !running_.empty();) {
      if (running_.empty() && crew.takes_over(next, pace_)) return;
      const Index sms = geometry.order.is_crowded ? 1 : geometry.sm_count;
      const bool has_room = std::ssize(running_) < sms * geometry.blocks_per_sm;
      if (next < geometry.grid.count() && has_room) {
        start_block(geometry.order.at(next++, geometry.grid.count()));
        if (!give_turn(std::prev(running_.end()))) continue;
      }
      give_round();
    }
  }

 private:
  // In a shuffled order every other block is slow, so that blocks which started later overtake it.
  void give_round() {
    constexpr Index slowness = 8;
    const bool slow_ones_rest =
        launch_.geometry.order.kind == RunOrder::Kind::shuffled && ++rounds_ % slowness != 0;
    for (auto next = running_.begin(); next != running_.end();) {
      const auto block = next++;
      if (!slow_ones_rest || block->slot() % 2 != 0) give_turn(block);
    }
  }

  void start_block(Index index) {
    if (spare_.empty()) spare_.emplace_back(launch_, running_.size());
    running_.splice(running_.end(), spare_, spare_.begin());
    running_.back().start(index);
    effort_at_progress_ = launch_.effort;
  }

  // Whether the block finished.
  bool give_turn(std::list<Block>::iterator block) {
    const Index changes = launch_.global_changes;
    const Block::State state =
        launch_.platform != nullptr
            ? run_at_length(*block)
            : block->run(launch_.effort + budget_.per_block() - block->effort());
    if (state == Block::State::finished || launch_.global_changes != changes) {
      effort_at_progress_ = launch_.effort;
    }
    if (state == Block::State::out_of_effort) report_timeout(*block);
    if (launch_.effort - effort_at_progress_ > budget_.per_block())
      report_timeout(running_.front());
    if (state != Block::State::finished) return false;

    spare_.splice(spare_.begin(), running_, block);
    ++finished_;
    if (running_.empty() || launch_.effort > budget_.total())
      pace_.require_time(launch_.effort, finished_);
    return true;
  }

  // In slices, between which the platform can show progress, or stop it.
  Block::State run_at_length(Block& block) const {
    constexpr Index slice = 1 << 20;
    for (Index effort_at_change = launch_.effort;;) {
      const Index changes = launch_.global_changes;
      const Block::State state = block.run(launch_.effort + slice);
      launch_.platform->progressed(static_cast<double>(finished_) /
                                   static_cast<double>(launch_.geometry.grid.count()));
      if (state != Block::State::out_of_effort) return state;
      if (launch_.global_changes != changes) effort_at_change = launch_.effort;
      const Index blocks_left = launch_.geometry.grid.count() - finished_;
      const bool is_over = launch_.effort > budget_.total();
      if (is_over && launch_.effort - effort_at_change > budget_.total() / 2) return state;
      if (is_over)
        throw OverBudget(budget_.seconds * static_cast<double>(1 + blocks_left), finished_);
    }
  }

  [[noreturn]] void report_timeout(const Block& block) const {
    const Warp& warp = block.last_to_run();
    const LaneMask lanes = warp.active() != 0 ? warp.active() : warp.paths().live();
    launch_.halt(
        FindingKind::timeout, warp.pc(),
        fmt::format("{} is still here after millions of instructions. Either this loop never ends, "
                    "or each thread has far too much work; --timeout allows more",
                    warp.thread_name(first_lane(lanes))));
  }

  Launch& launch_;
  const Budget& budget_;
  std::list<Block> running_, spare_;
  Index finished_ = 0, rounds_ = 0;
  Pace pace_;
  Index effort_at_progress_;
};

}  // namespace

void run_grid(Launch& launch, const Budget& budget, Crew& crew) { Grid(launch, budget).run(crew); }

}  // namespace gpulab::emulator
