// From what the user asked for to the rows of the table.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "device/device.hpp"
#include "runner/catalogue.hpp"

namespace gpulab {

// One variant with one value for each parameter that it uses.
struct Row {
  std::string lab;
  std::string variant;
  Params params;
  std::string objection;  // Why this point of a sweep cannot run; empty if it can.
  bool ends_problem = false;
};

// The variant that a learner's own kernels count as.
inline constexpr const char* learners_variant = "yours";

const VariantSpec& variant_of(const Row& row);

struct Selection {
  std::vector<std::string> variants;          // All of them, if empty.
  std::map<std::string, std::string> params;  // As typed, by name.
};

// Rows of one problem stand together, so that its data are made once. The device's kind chooses
// the defaults. Throws a UsageError for anything in `selection` that the lab does not take.
std::vector<Row> plan(const LabSpec& lab, const Selection& selection, DeviceKind kind);

// The same row, with no size above the emulator's default.
Row at_small_size(Row row);

}  // namespace gpulab
