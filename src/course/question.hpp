// What quiz/questions.json says of each question.
#pragma once

#include <optional>

#include "course/param_spec.hpp"

namespace gpulab {

// What a question's experiment reads from a row.
enum class Quantity {
  named,  // A counter or a metric.
  time,
  findings,
  grid,
  launches,
  occupancy,
  spilled_bytes,
  sectors_per_request,
  active_lanes,
  bank_conflicts,
};

constexpr auto names_of(Quantity /*tag*/) {
  return std::to_array<std::string_view>({"", "time", "findings", "grid", "launches", "occupancy",
                                          "spilled_bytes", "sectors_per_request", "active_lanes",
                                          "bank_conflicts"});
}

// A run that settles a question. The claim is about one figure of one row, or its ratio in two.
struct Claim {
  Settings settings;              // For the lab that the question belongs to.
  std::vector<std::string> rows;  // Each a variant, with the parameters that tell its rows apart.
  std::string figure;             // The name of a Quantity, a counter or a metric.
  std::optional<double> at_least, at_most;
  bool is_measured = false;  // A metric that, like time, a GPU gives better than the emulator.

  Quantity quantity() const { return from_name<Quantity>(figure).value_or(Quantity::named); }
  bool prefers_gpu() const { return is_measured || quantity() == Quantity::time; }
};

enum class Formula {
  thread_index,
  blocks,
  spare_threads,
  warps,
  tree_steps,
  bank_turns,
  resident_blocks
};

constexpr auto names_of(Formula /*tag*/) {
  return std::to_array<std::string_view>({"thread-index", "blocks", "spare-threads", "warps",
                                          "tree-steps", "bank-turns", "resident-blocks"});
}

struct Question {
  std::string id;  // Saved progress goes by it, so it must never change.
  std::string topic;
  std::string text;
  std::string why;
  std::optional<Claim> experiment;

  // Either a choice, of which the file lists the right one first,
  std::vector<std::string> choices;
  // or arithmetic on numbers that are drawn from these ranges, and stand as {name} in any text.
  std::map<std::string, std::string> draws;
  Formula formula{};
};

}  // namespace gpulab
