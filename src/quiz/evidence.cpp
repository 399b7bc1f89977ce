#include "quiz/evidence.hpp"

#include <stdexcept>

#include "core/text.hpp"

namespace gpulab::quiz {
namespace {

std::optional<double> figure_of(const Result& result, const Claim& claim) {
  const auto& kernels = result.code.kernels;
  const Counters counters = result.counted.value_or(Counted{}).counters;
  switch (claim.quantity()) {
    case Quantity::time: return result.microseconds();
    case Quantity::findings: return result.evidence.findings.size();
    case Quantity::grid: return kernels.at(0).grid.count();
    case Quantity::launches: return kernels.size();
    case Quantity::occupancy: return 100 * kernels.at(0).occupancy.theoretical;
    case Quantity::spilled_bytes: return kernels.at(0).spill_bytes;
    case Quantity::sectors_per_request: return counters.sectors_per_request();
    case Quantity::active_lanes: return counters.active_lanes();
    case Quantity::bank_conflicts: return counters.bank_conflicts();
    case Quantity::named: break;
  }
  if (const auto metric = result.metric(claim.figure)) return metric;
  return counters.named(claim.figure);
}

}  // namespace

std::vector<Row> rows_for(const LabSpec& lab, const Claim& claim, bool is_on_gpu) {
  std::vector<Row> rows;
  for (const std::string& name : claim.rows) {
    const auto words = split(name, ' ');
    Selection selection{{words.front()}, claim.settings};
    for (const std::string& word : std::span(words).subspan(1))
      selection.params[split(word, '=')[0]] = split(word, '=')[1];
    rows.push_back((claim.prefers_gpu() && !is_on_gpu
                        ? plan_for_emulator(lab, selection)
                        : plan(lab, selection, is_on_gpu ? Scale::full : Scale::small))
                       .front());
  }
  return rows;
}

Weighing weigh(const Claim& claim, std::span<const Result> results) {
  Weighing weighing;
  for (const Result& result : at_full_size(results)) {
    const auto figure = figure_of(result, claim);
    if (!figure) throw std::logic_error(result.variant + " has no figure " + claim.figure);
    weighing.figures.push_back(*figure);
  }
  const double value = weighing.figures[0] / (results.size() == 2 ? weighing.figures[1] : 1);
  weighing.supports_answer =
      value >= claim.at_least.value_or(value) && value <= claim.at_most.value_or(value);
  return weighing;
}

}  // namespace gpulab::quiz
