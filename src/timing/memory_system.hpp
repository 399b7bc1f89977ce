// The way from one SM to memory: its L1 and shared memory, and its share of L2 and of DRAM.
#pragma once

#include "results/estimate.hpp"
#include "timing/dram.hpp"
#include "timing/footprint.hpp"

namespace gpulab::timing {

struct Arrival {
  double time = 0;
  Wait cause = Wait::turn;

  void delay_to(const Arrival& other) {
    if (other.time > time) *this = other;
  }
};

// What the other SMs, and the size of the blocks, leave to this one.
struct Surroundings {
  double sharers = 1;  // The launch's blocks over this SM's.
  double atomic_crowding = 1, store_crowding = 1;
  Index l1_bytes = 0;
  double l2_bytes = 0;
};

class MemorySystem {
 public:
  MemorySystem(const GpuSpec& gpu, const Timings& timings, const Surroundings& surroundings,
               const Footprint& footprint);

  struct Asker {
    const WarpRecord& record;
    const std::vector<u32>& places;
    int block, warp;  // Among those that the SM holds.
  };
  struct Answer {
    Arrival result;
    Arrival resumption;  // A warp is held up only by queues that are full.
  };

  Answer serve(const MachineOp& op, const Request& request, const Asker& asker, double now);
  Answer shuffle(double now);
  // A register goes to local memory, or comes back from it.
  Answer spill(const MachineOp& op, u32 word, const Asker& asker, double now);

  // When all that has been asked for has left the SM, and when it is done.
  double sent_at() const { return port_.free_at; }
  double done_at() const;
  std::vector<std::pair<Bottleneck, double>> busy_cycles() const;

 private:
  struct Cached {
    double l1_clock = -1e18, l2_clock = -1e18;  // Of the cache, when the line came in.
    Arrival arrival;
    u8 in_l1 = 0, in_l2 = 0, dirty = 0;  // Sectors.
    float luck = 0;                      // Decides what its Fate leaves to chance.
  };
  struct Target {
    Cached& cached;
    Footprint::Line line;
  };

  Answer through_l1(const MachineOp& op, ptx::Space space, std::span<const LineUse> uses,
                    const u32* places, double wavefronts, const Asker& asker, double now);
  Answer in_shared(const MachineOp& op, const Request& request, const Asker& asker, double now);
  Target target_of(ptx::Space space, const LineUse& use, u32 place, int warp);
  Arrival load(const Target& target, u32 sectors, bool skips_l1, double now);
  void store(const Target& target, const LineUse& use, double now);
  Arrival update(const MachineOp& op, const Target& target, const LineUse& use, double now);
  Arrival fetch(const Target& target, u32 sectors, double now);
  void write_back(const Target& target, u32 sectors, double now);
  void keep_in_l1(Cached& cached);
  void keep_in_l2(Cached& cached);
  double random();

  const Timings& timings_;
  Surroundings surroundings_;
  const Footprint& footprint_;
  double read_cycles_, write_cycles_, atomic_cycles_;  // Of L2, for a sector.

  Server l1_, constant_, port_, l2_, atomics_;
  Dram dram_;
  std::vector<Cached> global_lines_;
  std::vector<std::vector<Cached>> local_lines_;        // By warp and word.
  std::map<std::pair<int, u64>, double> shared_words_;  // When each is free, by block and offset.
  double l1_clock_ = 0, l2_clock_ = 0;                  // The bytes that have come in.
  u64 draws_ = 0;
};

}  // namespace gpulab::timing
