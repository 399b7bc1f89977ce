// What labs.json says of each lab.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/finding.hpp"
#include "runner/exercise_spec.hpp"
#include "runner/params.hpp"

namespace gpulab {

enum class ParamType {
  // These can be swept.
  integer,
  number,
  choice,
  shape,
  // These cannot, and have no default.
  toggle,  // A flag with no value.
  data,    // Text that the lab reads.
  input,   // A file that it reads.
  output,  // A PNG file that it writes.
};

constexpr auto names_of(ParamType /*tag*/) {
  return std::to_array<std::string_view>(
      {"integer", "number", "choice", "shape", "toggle", "data", "input", "output"});
}

struct ParamSpec {
  std::string name;
  ParamType type{};
  std::string help;
  double min = 0;
  double max = 0;
  std::string max_counts;      // What the maximum is a count of, where that explains it.
  std::vector<Value> allowed;  // Stands in for the range, if not empty.
  // Defaults are written as on the command line, and so may be sweeps.
  std::string gpu_default;
  std::string emulator_default;  // Empty unless this is a size, which the emulator takes smaller.
  std::string follows;           // The parameter whose value this takes unless it is given.
  bool shorthand = false;        // It only sets those that follow it.
  std::vector<std::string> replaces;  // Those that mean nothing once this one is given.

  bool is_optional() const { return type >= ParamType::toggle; }
};

struct VariantSpec {
  std::string id;
  std::string summary;
  // The parameters that tune this variant. Those that tune no variant state the problem.
  std::vector<std::string> params;
  std::string source;  // Under src/kernels; empty for a baseline.
  int min_capability = 0;
  bool emulable = true;
  bool baseline = false;
  std::optional<FindingKind> demonstrates;  // It is broken on purpose, in this way.

  bool is_opencl() const { return source.ends_with(".cl"); }
};

struct LabSpec {
  std::string id;
  std::string title;
  std::string summary;
  std::vector<std::string> topics;
  std::vector<std::string> watch;  // Counters that get a column of their own.
  std::string why_gpu;             // Why the emulator cannot show its effect; empty if it can.
  std::optional<ExerciseSpec> exercise;
  std::vector<ParamSpec> params;
  std::vector<VariantSpec> variants;

  bool needs_gpu() const { return !why_gpu.empty(); }

  // In any letter case. Throws a UsageError that names the nearest.
  const VariantSpec& variant(std::string_view name) const;

  // Those of `values` that state the problem.
  Params problem(const Params& values) const;
};

struct Catalogue {
  std::vector<LabSpec> labs;  // In teaching order.

  // In any letter case. They throw a UsageError that names the nearest.
  const LabSpec& lab(std::string_view name) const;
  const LabSpec& lab_or_topic(std::string_view name) const;
  const LabSpec& lab_with_exercise(std::string_view name) const;
};

const Catalogue& built_in_catalogue();

}  // namespace gpulab
