// From what the user asked for to the rows of the table.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "course/lab_spec.hpp"
#include "results/result.hpp"

namespace gpulab {

// One variant with one value for each parameter that it uses.
struct Row {
  std::string lab;
  std::string variant;
  Params params;
  std::string objection;  // Why this point of a sweep cannot run; empty if it can.
  bool ends_problem = false;
  // What a GPU would run in its place. The emulator estimates that too.
  std::optional<Params> full_params;
};

// The variant that a learner's own kernels count as.
inline constexpr const char* learners_variant = "yours";

const VariantSpec& variant_of(const LabSpec& lab, const Row& row);

// A result that names the row and says nothing more yet.
Result blank_result(const LabSpec& lab, const Row& row);

struct Selection {
  std::vector<std::string> variants;  // All of them, if empty.
  Settings params;
};

// Which defaults are taken: those that fill a GPU, or those that a CPU gets through.
enum class Scale { full, small };

// Rows of one problem stand together, so that its data are made once. Throws a UsageError for
// anything in `selection` that the lab does not take.
std::vector<Row> plan(const LabSpec& lab, const Selection& selection, Scale scale);

// From words such as "n=33 block=64 variant=a,b".
Selection selection_of(const std::string& words);

// The small rows, each with its full_params.
std::vector<Row> plan_for_emulator(const LabSpec& lab, const Selection& selection);

// The same row, with no size above the small default.
Row at_small_size(const LabSpec& lab, Row row);

}  // namespace gpulab
