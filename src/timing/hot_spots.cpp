#include "timing/hot_spots.hpp"

#include <unordered_map>

namespace gpulab::timing {
namespace {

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

  double heaviest(double scale) const {
    double most = 0;
    for (const auto& [place, load] : loads_)
      most = std::max(most, load.amount * (load.is_common ? scale : 1));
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

double crowding_of(Role role, const Records& blocks, double scale,
                   const std::vector<MachineOp>& ops, const Timings& timings) {
  constexpr u64 lines_to_a_slice = 4;
  Loads runs;
  Loads float_sectors;
  for (const BlockRecord* block : blocks) {
    for (const WarpRecord& warp : block->warps) {
      for (const Request& request : warp.requests) {
        const Pc pc = warp.pcs[request.step];
        if (ops[pc].role != role || request.space != ptx::Space::global) continue;
        for (const LineUse& use : warp.lines_of(request)) {
          runs.add(use.line / lines_to_a_slice, block,
                   warp.weight(pc) * std::max<int>(1, use.passes));
          if (ops[pc].adds_floats)
            float_sectors.add(4 * use.line + use.sector, block, warp.weight(pc) * use.longest);
        }
      }
    }
  }
  if (runs.total == 0) return 1;
  const double even = runs.total * scale / (timings.l2_atomics * timings.atomic_ns);
  const double heaviest = runs.heaviest(scale);
  // The busiest slice has the heaviest run, its share of the others, and by chance some more.
  const double others = even * (1 - heaviest / (runs.total * scale));
  const double busiest = heaviest + others + std::min(heaviest, others);
  return std::max(busiest,
                  float_sectors.heaviest(scale) * timings.float_atomic_ns / timings.atomic_ns) /
         even;
}

}  // namespace gpulab::timing
