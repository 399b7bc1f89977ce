#include "timing/dram.hpp"

#include <cmath>

#include "emulator/observers/coalescing.hpp"

namespace gpulab::timing {
namespace {

// As shares of the latency of an idle DRAM: the wait in its queues when it is half full, of reads
// alone and of as many writes, and the mean of the random part, which refreshes cause.
constexpr double queue_of_reads = 0.13;
constexpr double queue_of_both = 0.38;
constexpr double spread = 0.16;

}  // namespace

Dram::Dram(const GpuSpec& gpu, const Timings& timings, double sharers)
    : latency_(timings.dram_latency),
      sector_cycles_(sharers * gpu.clock_ghz * emulator::sector_bytes /
                     (gpu.peak_bandwidth_gbs * timings.dram_efficiency)),
      gather_cycles_(sharers * gpu.clock_ghz / timings.dram_gathers),
      scatter_cycles_(sharers * gpu.clock_ghz / timings.dram_scatters) {}

double Dram::cycles_to_read(int sectors, bool is_alone) const {
  return std::max(sectors * sector_cycles_, is_alone && sectors <= 2 ? gather_cycles_ : 0);
}

double Dram::cycles_to_write(int sectors, bool is_alone) const {
  return std::max(sectors * sector_cycles_, is_alone && sectors == 1 ? scatter_cycles_ : 0);
}

double Dram::move(double asked, double read_cycles, double write_cycles, double luck) {
  for (; !under_way_.empty() && under_way_.front().end <= asked; under_way_.pop_front()) {
    reading_ -= under_way_.front().read_cycles;
    writing_ -= under_way_.front().write_cycles;
  }
  reading_ += read_cycles;
  writing_ += write_cycles;
  const double work = reading_ + writing_;
  const double mixture = 2 * std::max(0.0, std::min(reading_, writing_)) / work;

  // At a load r, an answer takes t = latency + queue * r / (1 - r), and by Little's law the work
  // under way is r * t. This solves the two for t.
  const double queue = latency_ * std::lerp(queue_of_reads, queue_of_both, mixture);
  const double sum = latency_ + work;
  const double loaded = (sum + std::sqrt(sum * sum - 4 * (latency_ - queue) * work)) / 2;

  const double start =
      server_.serve(asked, (read_cycles + write_cycles) * (1 + turning_loss * mixture));
  const double end = std::max(start + latency_, asked + loaded);
  under_way_.push_back({end, read_cycles, write_cycles});
  return end + latency_ * spread * (-std::log(luck) - 1);
}

}  // namespace gpulab::timing
