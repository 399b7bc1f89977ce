#include "timing/sampled_launch.hpp"

#include <cmath>

#include "emulator/block.hpp"
#include "timing/loop_skipper.hpp"

namespace gpulab::timing {
namespace {

using State = emulator::Block::State;

constexpr Index most_added = 500;

// The standard error of the mean of the blocks' lengths, as a share of that mean.
double uncertainty_of(const Records& blocks, Index population) {
  const auto count = static_cast<double>(blocks.size());
  return variation_of(blocks) *
         std::sqrt(std::max(0.0, 1 / count - 1 / static_cast<double>(population)));
}

class Sampling {
 public:
  Sampling(Sample& sample, emulator::Launch& launch, const LazyMemory& memory,
           const emulator::Budget& budget, const std::stop_token& stop)
      : sample_(sample),
        launch_(launch),
        memory_(memory),
        budget_(budget),
        stop_(stop),
        skipper_(launch.code),
        effort_before_(effort()) {}

  Index blocks_run() const { return std::ssize(started_); }

  std::string run(bool may_grow) {
    const Index blocks = launch_.geometry.grid.count();
    // Later blocks may wait for the first one.
    bool waits = std::ranges::any_of(launch_.code.ops, &emulator::Op::tests_flag) && !finishes(0);
    for (const Index index : sample_.typical) {
      if (waits || has_enough()) break;
      waits = !finishes(index);
      if (waits) sample_.forget(index);
    }
    if (waits) return run_in_order();
    const auto uncertainty = [&] {
      return uncertainty_of(sample_.records_of(sample_.typical), blocks);
    };
    for (Index more = 0; may_grow && more < most_added && !has_enough(4) && uncertainty() > 0.03;
         ++more) {
      sample_.add_next_typical();
      if (!finishes(sample_.typical.back())) sample_.forget(sample_.typical.back());
    }
    if (!may_grow) return "";
    // Of a neighbour, only as much is needed as its record holds.
    for (const Index index : sample_.neighbours) finishes(index, replay_size / sample_.resident);
    for (const Index index : sample_.edges) {
      if (!has_enough() && !finishes(index)) sample_.forget(index);
    }
    if (launch_.findings.has_error())
      return "a sampled block goes wrong, perhaps for lack of what the other blocks would have "
             "written";
    if (sample_.lacks_data && sample_.has_indirect_stores())
      return "where it writes depends on results of an earlier launch, of which only a sample ran "
             "too";
    if (uncertainty() > 0.1) return "its blocks differ widely in how much they do";
    return "";
  }

 private:
  // Making 8 bytes of data takes about as long as an instruction does.
  Index effort() const { return launch_.effort + memory_.bytes_made() / 8; }

  bool has_enough(Index patience = 1) const {
    return effort() - effort_before_ > 3 * patience * replay_size &&
           std::ssize(sample_.records_of(sample_.typical)) >= sample_.resident;
  }

  // False if it waits for another block, or needs more than `most_effort`.
  bool finishes(Index index, std::optional<Index> most_effort = std::nullopt) {
    if (!started_.insert(index).second) return true;
    if (BlockRecord* const record = sample_.follower_of(index)) record->skipper = &skipper_;
    emulator::Block block(launch_, 0);
    block.start(index);
    State state = State::finished;
    try {
      state = run_until(block, most_effort ? launch_.effort + *most_effort : budget_.total());
    } catch (const emulator::Halt&) {
      return true;  // Its finding makes the doubt.
    }
    if (state == State::out_of_effort && !most_effort)
      throw MachineError(
          "even a sample of its blocks takes longer to emulate than --timeout allows; choose a "
          "smaller size");
    return state == State::finished;
  }

  State run_until(emulator::Block& block, Index limit) const {
    constexpr Index effort_between_looks = 1 << 22;
    while (!stop_.stop_requested()) {
      const State state = block.run(std::min(limit, launch_.effort + effort_between_looks));
      if (state != State::out_of_effort || launch_.effort >= limit) return state;
    }
    throw MachineError("the sample was stopped");
  }

  std::string run_in_order() {
    const Index wanted = std::ssize(std::exchange(sample_.typical, {}));
    for (Index index = 0; index < wanted && !has_enough(); ++index) {
      sample_.add_typical(index);
      if (!finishes(index)) return "its blocks wait for others that are not in the sample";
    }
    return "";
  }

  Sample& sample_;
  emulator::Launch& launch_;
  const LazyMemory& memory_;
  const emulator::Budget& budget_;
  const std::stop_token& stop_;
  LoopSkipper skipper_;
  Index effort_before_;
  std::set<Index> started_;
};

}  // namespace

SampleRun run_sample(Sample& sample, emulator::Launch& launch, LazyMemory& memory,
                     const emulator::Budget& budget, const std::stop_token& stop,
                     bool is_one_of_many) {
  launch.sampler = &sample;
  launch.preparer = &memory;
  Sampling sampling(sample, launch, memory, budget, stop);
  const std::string doubt = sampling.run(!is_one_of_many);
  return {sampling.blocks_run(), doubt};
}

}  // namespace gpulab::timing
