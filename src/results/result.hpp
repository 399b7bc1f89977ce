// The record of one row. It feeds the table, the JSON and the CSV alike.
#pragma once

#include <span>

#include "core/source_text.hpp"
#include "hardware/device_info.hpp"
#include "hardware/occupancy.hpp"
#include "results/figure.hpp"
#include "results/outcome.hpp"
#include "results/params.hpp"

namespace gpulab {

// What the course says of a row.
struct Role {
  bool is_baseline = false;
  std::vector<std::string> tuning;   // The parameters that leave the problem the same.
  std::vector<std::string> watched;  // The counters that the lab's lesson is about.
};

// The least that the problem asks of any kernel. Bandwidth and GFLOP/s are these over the time.
struct Work {
  Index bytes = 0;
  Index flops = 0;       // Stated only by labs that arithmetic limits.
  bool has_peak = true;  // The bytes are the GPU's own memory's, and the arithmetic is FP32.

  bool is_comparable = true;  // Its time may be set against that of another row.

  Index light_flops = 0;  // Of a lab that memory limits. They only place it on a roofline.

  bool is_stated() const { return bytes > 0 || flops > 0; }
  std::pair<Index, Index> amount() const { return {bytes, flops}; }
  bool matches(const Work& other) const {
    return is_comparable && other.is_comparable && amount() == other.amount();
  }
};

struct KernelReport {
  std::string name;
  Dim3 grid, block;
  int registers = 0;
  Index shared_bytes = 0;
  Index spill_bytes = 0;
  Occupancy occupancy;
};

// What was run.
struct RowCode {
  std::vector<KernelReport> kernels;  // One for each launch.
  Sources sources;
  std::string warnings;           // The compiler's, as it wrote them.
  std::optional<Index> launches;  // How often a whole program launched its one kernel so.
};

struct CheckSummary {
  double max_error = 0;
  double tolerance = 0;
};

// What the outcome rests on.
struct Evidence {
  std::optional<CheckSummary> check;  // Absent if there was no reference to check against.
  std::vector<Finding> findings;
  std::string output;  // What the kernels printed.
};

// The emulator's counters, and the problem on which it counted them.
struct Counted {
  Counters counters;
  Params params;
};

// The estimate at the size that a GPU would run, for which only a sample of the blocks ran.
struct FullSize {
  Params params;
  Estimate estimate;
  Work work;
  std::vector<KernelReport> kernels;
  std::string doubt;  // Why the sample may not stand for the whole; empty if it does.
};

struct Remarks {
  std::vector<std::string> notes;
  std::vector<Figure> figures;
};

struct Result {
  std::string lab;
  std::string variant;
  Params params;
  Role role;
  std::optional<DeviceInfo> device;  // If it is not the document's.

  Outcome outcome;
  Work work;
  RowCode code;
  Evidence evidence;
  std::optional<Counted> counted;
  std::optional<FullSize> full_size;
  std::optional<HardwareCounters> hardware_counters;
  Profile profile;
  Remarks remarks;
  Marking marking;

  Params problem() const { return without(params, role.tuning); }
  Index integer(std::string_view param) const { return std::get<Index>(value_of(params, param)); }

  Status status() const { return static_cast<Status>(outcome.index()); }
  bool passed() const { return status() == Status::pass; }

  // It was too large to run in full, and so has been estimated but not checked.
  bool is_unchecked() const { return status() == Status::skipped && full_size; }

  // Each is null unless the result has one.
  const Failed* failure() const { return std::get_if<Failed>(&outcome); }
  const Skipped* skip() const { return std::get_if<Skipped>(&outcome); }
  const Diagnosis* diagnosis() const;
  const Timing* time() const;
  const Estimate* estimate() const;
  const Counters* counters() const { return counted ? &counted->counters : nullptr; }
  // The first launch, which does most of the work.
  const KernelReport* first_kernel() const;

  // Empty if it passed.
  std::string reason() const;

  std::span<const Metric> metrics() const;
  std::optional<double> metric(std::string_view name) const;

  // Whether it has a time, measured or estimated. The next three are zero if not.
  bool has_speed() const { return time() != nullptr || estimate() != nullptr; }
  double microseconds() const;
  // Billions a second, of `amount` bytes or operations.
  double rate_of(Index amount) const;
  // GFLOP/s if the lab states its arithmetic, else GB/s.
  double rate() const { return rate_of(work.flops > 0 ? work.flops : work.bytes); }

  double noise() const { return time() != nullptr ? time()->noise : 0; }

  // Only from a measured time.
  std::optional<double> bandwidth_gbs() const { return measured_rate_of(work.bytes); }
  std::optional<double> gflops() const { return measured_rate_of(work.flops); }
  std::optional<double> measured_rate_of(Index amount) const;

  // What was drawn of a row goes with its pass.
  void end_as(Outcome final_outcome);
};

// As tables and charts show them: each that has an estimate at full size, with that size, its work
// and its time in the place of those that were run.
std::vector<Result> at_full_size(std::span<const Result> results);

}  // namespace gpulab
