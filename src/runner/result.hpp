// The record of one row. It feeds the table, the JSON and the CSV alike.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/figure.hpp"
#include "device/device.hpp"
#include "runner/plan.hpp"
#include "runner/statistics.hpp"

namespace gpulab {

enum class Status { pass, fail, skipped };

constexpr auto names_of(Status /*tag*/) {
  return std::to_array<std::string_view>({"pass", "fail", "skipped"});
}

// Whether another value or another machine would let a skipped row run.
enum class SkipCause { value, machine };

constexpr auto names_of(SkipCause /*tag*/) {
  return std::to_array<std::string_view>({"value", "machine"});
}

// The least that the problem asks of any kernel. Bandwidth and GFLOP/s are these over the time.
struct Work {
  Index bytes = 0;
  Index flops = 0;       // Stated only by labs that arithmetic limits.
  bool has_peak = true;  // The bytes are the GPU's own memory's, and the arithmetic is FP32.

  bool is_comparable = true;  // Its time may be set against that of another row.

  Index light_flops = 0;  // Of a lab that memory limits. They only place it on a roofline.

  bool is_stated() const { return bytes > 0 || flops > 0; }
  bool matches(const Work& other) const {
    return is_comparable && other.is_comparable && bytes == other.bytes && flops == other.flops;
  }
};

struct CheckSummary {
  double max_error = 0;
  double tolerance = 0;
};

struct KernelReport {
  std::string name;
  Dim3 grid, block;
  int registers = 0;
  Index shared_bytes = 0;
  Index spill_bytes = 0;
  Occupancy occupancy;
};

// A lab's own number.
struct Metric {
  std::string name;
  double value = 0;
  std::string unit;
};

// What an exercise asks beyond a right answer.
struct Goal {
  std::string id;
  bool met = false;
  int line = 0;  // That does most to miss it.
  std::string text;
  double value = 0;
  double limit = 0;

  // A limit that is met from above, or missed from below, is a minimum.
  const char* limit_name() const {
    return value != limit && met == (value > limit) ? "minimum" : "limit";
  }
};

struct WrongCell {
  std::string element, actual, expected;
};

// What can be said of a learner's wrong kernel, beyond its findings.
struct Diagnosis {
  std::string cause;  // A short name; empty if no pattern shows.
  std::string advice;
  std::vector<WrongCell> cells;
  std::string map_caption;
  std::vector<std::string> map;
  std::string repeat;  // The command that shows it again.
};

struct Result {
  std::string lab;
  std::string variant;
  bool baseline = false;
  Params params;
  std::vector<std::string> tuning;   // Those of `params` that leave the problem the same.
  std::optional<DeviceInfo> device;  // If it is not the document's.
  Status status = Status::pass;
  std::optional<std::string> reason;
  std::optional<SkipCause> skip_cause;
  std::optional<CheckSummary> check;
  Work work;
  std::optional<Timing> time;
  std::optional<Estimate> estimate;
  std::optional<double> bandwidth_gbs, gflops;
  std::vector<KernelReport> kernels;
  std::optional<Counters> counters;
  std::optional<Params> counters_params;  // The problem on which the emulator counted them.
  std::vector<std::string> watched;       // The counters that the lab's lesson is about.
  std::vector<Metric> metrics;
  std::vector<Figure> figures;
  std::vector<Goal> goals;
  std::optional<Diagnosis> diagnosis;
  std::optional<std::string> submission;  // Whose it is, in a class.
  std::vector<Finding> findings;
  std::string output;
  std::vector<LineCounters> lines;
  std::optional<AccessPicture> worst_access;
  std::vector<TraceStep> trace;
  std::vector<std::string> notes;
  std::map<std::string, std::string> sources;

  Params problem() const { return without(params, tuning); }

  Index integer(std::string_view param) const { return std::get<Index>(*find(params, param)); }
  std::optional<double> metric(std::string_view name) const;

  // Measured, or else estimated.
  std::optional<double> microseconds() const;
  // GFLOP/s if the lab states its arithmetic, else GB/s. It must have a time.
  double rate() const;
  double noise() const { return time ? time->noise : 0; }

  // A wrong result never gets a time.
  void fail(std::string why);
  void skip(SkipCause cause, std::string why);
};

// A result that names the row and says nothing more yet.
Result blank_result(const Row& row);

// The results of one command.
struct Document {
  std::string created;
  std::string command;
  std::uint64_t seed = 0;
  DeviceInfo device;
  std::vector<Result> results;
  std::string version;  // Of the gpulab that wrote it, if it was read from a file.

  const DeviceInfo& device_of(const Result& result) const {
    return result.device ? *result.device : device;
  }
};

// One document with the results and commands of all, of which there must be at least one.
Document merged(std::span<const Document> documents);

}  // namespace gpulab
