#include "timing/hot_spots.hpp"

#include <unordered_map>

#include "emulator/observers/coalescing.hpp"

namespace gpulab::timing {
namespace {

constexpr u64 lines_to_a_slice = 2;

// What only one sampled block uses is taken to be its own. The rest is used by the whole grid.
class Loads {
 public:
  void add(u64 place, const BlockRecord* block, double amount) {
    Load& load = loads_[place];
    load.is_common |= load.block != nullptr && load.block != block;
    load.block = block;
    load.amount += amount;
    total += amount;
  }

  void for_each(double scale, const auto& visit) const {
    for (const auto& [place, load] : loads_)
      visit(place, load.amount * (load.is_common ? scale : 1));
  }

  double heaviest(double scale) const {
    double most = 0;
    for_each(scale, [&](u64 /*place*/, double amount) { most = std::max(most, amount); });
    return most;
  }

  double total = 0;

 private:
  struct Load {
    double amount = 0;
    const BlockRecord* block = nullptr;
    bool is_common = false;
  };
  std::unordered_map<u64, Load> loads_;
};

}  // namespace

double turns_of(const MachineOp& op, const LineUse& use, const Timings& timings) {
  const int waits = op.adds_floats ? std::max(0, use.longest - 1) : 0;
  return std::max<int>(1, use.passes) + waits * (timings.float_atomic_ns / timings.atomic_ns - 1);
}

double crowding_of(Role role, const Sample& sample, double scale, const std::vector<MachineOp>& ops,
                   const Timings& timings) {
  Loads runs;
  Loads float_sectors;
  for (const BlockRecord* block : sample.records_of(sample.typical)) {
    for (const WarpRecord& warp : block->warps) {
      for (const Request& request : warp.requests) {
        const Pc pc = warp.pcs[request.step];
        if (ops[pc].role != role || request.space != ptx::Space::global) continue;
        if (role == Role::store && ops[pc].is_indirect && sample.lacks_data) continue;
        for (const LineUse& use : warp.lines_of(request)) {
          runs.add(use.line / lines_to_a_slice, block,
                   warp.weight(pc) * turns_of(ops[pc], use, timings));
          if (ops[pc].adds_floats)
            float_sectors.add(4 * use.line + use.sector, block, warp.weight(pc) * use.longest);
        }
      }
    }
  }
  if (runs.total == 0) return 1;
  const double each_ns = role == Role::atomic ? 1 / timings.l2_atomics
                                              : 2 * emulator::sector_bytes / timings.l2_write_gbs;
  const double even = runs.total * scale * each_ns / timings.atomic_ns;
  const double heaviest = runs.heaviest(scale);
  // The busiest slice has the heaviest run, its share of the others, and by chance some more.
  const double others = even * (1 - heaviest / (runs.total * scale));
  const double busiest = heaviest + others + std::min(heaviest, others) / 2;
  return std::max(busiest,
                  float_sectors.heaviest(scale) * timings.float_atomic_ns / timings.atomic_ns) /
         even;
}

double microseconds_of_retries(const Sample& sample, double scale,
                               const std::vector<MachineOp>& ops, const GpuSpec& gpu,
                               const Timings& timings) {
  const Records blocks = sample.records_of(sample.typical);
  Loads words;
  double threads = 0;
  for (const BlockRecord* block : blocks) {
    threads += static_cast<double>(warp_size * block->warps.size());
    for (const auto& [address, count] : block->swaps)
      words.add(address, block, static_cast<double>(count));
  }
  if (words.total == 0) return 0;

  // In each round, all that wait for a word try again, and one of them succeeds.
  std::map<u64, std::pair<double, double>>
      slices;  // The sum of its words' swaps, and of their squares.
  words.for_each(scale, [&](Address address, double swaps) {
    auto& [sum, squares] = slices[address / line_bytes / lines_to_a_slice];
    sum += swaps;
    squares += swaps * swaps;
  });
  const double share_running =
      static_cast<double>(sample.resident) / static_cast<double>(sample.share);
  const double share_waiting = std::min(0.5, share_running) * std::min(1.0, threads / words.total);
  // A lock is held for a load and its release too, and for the fences round them.
  const bool is_lock = std::ranges::any_of(ops, &MachineOp::exchanges);
  const Index fences = std::min<Index>(2, std::ranges::count(ops, Role::fence, &MachineOp::role));
  const double trips = atomic_round_trips + static_cast<double>(is_lock ? 2 + 2 * fences : 0);
  const double round_trip_ns = trips * timings.l2_latency / gpu.clock_ghz;
  double longest_ns = 0;
  for (const auto& [slice, swaps] : slices) {
    const double rounds = swaps.second / swaps.first;
    longest_ns = std::max(longest_ns, rounds * std::max(round_trip_ns, share_waiting * swaps.first *
                                                                           timings.atomic_ns));
  }
  return longest_ns / 1e3;
}

}  // namespace gpulab::timing
