// One SM's share of DRAM. It answers later the more it is asked, well before it is full.
#pragma once

#include <deque>

#include "hardware/timings.hpp"
#include "timing/server.hpp"

namespace gpulab::timing {

class Dram {
 public:
  // What turning the bus round costs, where reads and writes are equally many.
  static constexpr double turning_loss = 0.05;

  // `sharers` is the number of SMs that ask as much as this one.
  Dram(const GpuSpec& gpu, const Timings& timings, double sharers);

  // The cycles that so many sectors of one line take. A few on their own cost the opening of a row.
  double cycles_to_read(int sectors, bool is_alone) const;
  double cycles_to_write(int sectors, bool is_alone) const;

  // Gives the time at which data that was asked for then reaches the SM.
  double move(double asked, double read_cycles, double write_cycles, double luck);

  const Server& server() const { return server_; }

 private:
  struct Transfer {
    double end, read_cycles, write_cycles;
  };

  double latency_;
  double sector_cycles_, gather_cycles_, scatter_cycles_;
  Server server_;
  std::deque<Transfer> under_way_;
  double reading_ = 0, writing_ = 0;  // The cycles of those.
};

}  // namespace gpulab::timing
