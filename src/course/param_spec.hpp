// A parameter of a lab.
#pragma once

#include <map>

#include "core/names.hpp"
#include "results/params.hpp"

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
  std::string small_card_default;  // Empty if the usual one will do: see GpuSpec::is_small.
  std::string emulator_default;    // Empty unless this is a size, which the emulator takes smaller.
  std::string follows;             // The parameter whose value this takes unless it is given.
  bool shorthand = false;          // It only sets those that follow it.
  std::vector<std::string> replaces;  // Those that mean nothing once this one is given.

  bool is_optional() const { return type >= ParamType::toggle; }
};

// Parameters by name, as they would be typed.
using Settings = std::map<std::string, std::string>;

}  // namespace gpulab
