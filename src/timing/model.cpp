#include "timing/model.hpp"

#include <cmath>

#include "timing/hot_spots.hpp"
#include "timing/sm.hpp"

namespace gpulab::timing {
namespace {

// Whole waves, as many as the busiest SM has and the replay has time for.
Records blocks_to_replay(const Sample& sample) {
  Records blocks = sample.records_of(sample.typical);
  Index count = 0;
  for (Index size = 0; count < std::min(std::ssize(blocks), sample.share); ++count) {
    if (count % sample.resident == 0 && size > replay_size / 2) break;
    size += blocks[count]->size();
  }
  blocks.resize(count);
  return blocks;
}

class BusiestSm {
 public:
  BusiestSm(const Model& model, L2Contents& l2, const Launched& launch, const Sample& sample,
            MachineCode& code)
      : model_(model),
        l2_(l2),
        sample_(sample),
        code_(code),
        blocks_(static_cast<double>(launch.geometry.grid.count())) {
    const double scale = scale_of(sample.records_of(sample.typical));
    retry_cycles_ = 1e3 * model.gpu.clock_ghz *
                    microseconds_of_retries(sample, scale, code.ops(), model.gpu, model.timings);
    constexpr Index least_l1_bytes = 24 << 10;
    const Index shared_bytes = sample.resident * (launch.shared_bytes + 1024);
    surroundings_ = {
        .sharers = sample.sharers(),
        .atomic_crowding = crowding_of(Role::atomic, sample, scale, code.ops(), model.timings),
        .store_crowding = crowding_of(Role::store, sample, scale, code.ops(), model.timings),
        .l1_bytes = std::max(least_l1_bytes,
                             static_cast<Index>(model.timings.l1_kib * 1024) - shared_bytes),
        .l2_bytes = l2.capacity};
  }

  // With typical blocks, of `mean` instructions; or with one long block, if that outlasts them all.
  Replay replay(double mean) const {
    const Records blocks = blocks_to_replay(sample_);
    L2Contents l2_before = l2_;
    Replay usual = replay_of(blocks, surroundings_, l2_);
    const auto further = static_cast<double>(sample_.share - std::ssize(blocks));
    const double correction = mean / mean_instructions(blocks);
    usual.cycles = correction * unevenness() * (usual.cycles + further * usual.each_further_block);
    usual.busy_for_each_block *= correction;
    if (retry_cycles_ > usual.cycles)
      std::tie(usual.cycles, usual.limiter) = std::pair{retry_cycles_, Bottleneck::atomics};

    Records all = sample_.records_of(sample_.typical);
    std::ranges::copy(sample_.records_of(sample_.edges), std::back_inserter(all));
    const BlockRecord* const longest = std::ranges::max(all, {}, &BlockRecord::instructions);
    if (static_cast<double>(longest->instructions()) < 1.1 * mean) return usual;
    Surroundings alone = surroundings_;
    alone.sharers = 1;
    Replay slowest = replay_of({longest}, alone, l2_before);
    slowest.busy_for_each_block = usual.busy_for_each_block;
    return slowest.cycles > usual.cycles ? slowest : usual;
  }

 private:
  double scale_of(const Records& blocks) const {
    return blocks_ / static_cast<double>(blocks.size());
  }

  // Where blocks differ, some SM is dealt more than its share of the long ones. All but its last
  // blocks are dealt as it falls free, so only those count.
  double unevenness() const {
    constexpr double deviations_of_the_busiest = 1.5;
    if (sample_.share == 1) return 1;
    const double variation = variation_of(sample_.records_of(sample_.typical));
    return 1 + deviations_of_the_busiest * variation * std::sqrt(sample_.resident) /
                   static_cast<double>(sample_.share);
  }

  Replay replay_of(const Records& blocks, const Surroundings& surroundings, L2Contents& l2) const {
    const Footprint footprint(sample_, blocks, scale_of(blocks), code_.ops(), l2);
    MemorySystem memory(model_.gpu, model_.timings, surroundings, footprint);
    return timing::replay(blocks, sample_.resident, code_, model_.timings, memory, footprint);
  }

  const Model& model_;
  L2Contents& l2_;
  const Sample& sample_;
  MachineCode& code_;
  double blocks_;
  double retry_cycles_ = 0;
  Surroundings surroundings_;
};

}  // namespace

Model::Model(const GpuSpec& card) : gpu(card), timings(timings_of(card)) {}

LaunchTime Model::run(emulator::Run& run, const Launched& launch,
                      const emulator::Arguments& arguments) {
  Sample sample = sample_for(launch);
  const Index instructions = run.launch(launch.code, launch.geometry, arguments, &sample);
  return run.was_halted() ? LaunchTime{} : time_of(launch, sample, instructions);
}

Sample Model::sample_for(const Launched& launch) {
  return {machine_code_of(launch).ops(), launch.geometry};
}

LaunchTime Model::time_of(const Launched& launch, const Sample& sample,
                          std::optional<Index> instructions) {
  const auto blocks = static_cast<double>(launch.geometry.grid.count());
  const double mean = instructions ? static_cast<double>(*instructions) / blocks
                                   : mean_instructions(sample.records_of(sample.typical));
  const Replay replay = BusiestSm(*this, l2_, launch, sample, machine_code_of(launch)).replay(mean);
  const double cycles_in_a_microsecond = 1e3 * gpu.clock_ghz;
  LaunchTime time{.microseconds = replay.cycles / cycles_in_a_microsecond,
                  .busy_microseconds =
                      replay.busy_for_each_block * blocks / gpu.sm_count / cycles_in_a_microsecond,
                  .limiter = replay.limiter,
                  .clocked_cycles = replay.clocked_cycles};

  double all_waits = 0;
  for (const Waits& waits : replay.waits) all_waits += waits.sum();
  for (Pc pc = 0; pc < replay.waits.size(); ++pc) {
    if (replay.waits[pc].sum() > 0)
      time.lines[launch.code.ops[pc].source].add(replay.waits[pc], time.microseconds / all_waits);
  }
  return time;
}

MachineCode& Model::machine_code_of(const Launched& launch) {
  const emulator::Code& code = launch.code;
  if (const auto known = kernels_.find(&code); known != kernels_.end()) return known->second;
  return kernels_.try_emplace(&code, code, launch.registers, launch.spills, gpu, timings)
      .first->second;
}

}  // namespace gpulab::timing
