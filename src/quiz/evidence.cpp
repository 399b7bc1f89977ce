#include "quiz/evidence.hpp"

#include "core/text.hpp"

namespace gpulab::quiz {
namespace {

const LabSpec& lab_of(const Question& question) {
  return built_in_catalogue().lab_or_topic(question.topic);
}

double figure_of(const Result& result, const std::string& figure) {
  if (figure == "time") return result.time.value().median;
  if (figure == "findings") return static_cast<double>(result.findings.size());
  if (const auto metric = result.metric(figure)) return *metric;

  const KernelReport& kernel = result.kernels.at(0);
  if (figure == "grid") return static_cast<double>(kernel.grid.count());
  if (figure == "launches") return static_cast<double>(result.kernels.size());
  if (figure == "occupancy") return 100 * kernel.occupancy.theoretical;
  if (figure == "spilled_bytes") return static_cast<double>(kernel.spill_bytes);

  const Counters& counters = result.counters.value();
  if (figure == "sectors_per_request") return counters.sectors_per_request().value();
  if (figure == "active_lanes") return counters.active_lanes().value();
  if (figure == "bank_conflicts") return static_cast<double>(counters.bank_conflicts());
  for (const auto& [name, member] : all_counters) {
    if (figure == name) return static_cast<double>(counters.*member);
  }
  throw std::logic_error("there is no figure " + figure);
}

}  // namespace

bool needs_gpu(const Question& question) {
  return question.experiment->figure == "time" || lab_of(question).needs_gpu();
}

std::vector<Row> rows_for(const Question& question) {
  std::vector<Row> rows;
  for (const std::string& name : question.experiment->rows) {
    const auto words = split(name, ' ');
    Selection selection{{words.front()}, question.experiment->settings};
    for (const std::string& word : std::span(words).subspan(1))
      selection.params[split(word, '=')[0]] = split(word, '=')[1];
    rows.push_back(plan(lab_of(question), selection,
                        needs_gpu(question) ? DeviceKind::cuda : DeviceKind::emulator)
                       .front());
  }
  return rows;
}

Evidence weigh(const Question& question, std::span<const Result> results) {
  const Experiment& experiment = *question.experiment;
  Evidence evidence;
  for (const Result& result : results)
    evidence.figures.push_back(figure_of(result, experiment.figure));
  const double value = evidence.figures[0] / (results.size() == 2 ? evidence.figures[1] : 1);
  evidence.supports_answer =
      value >= experiment.at_least.value_or(value) && value <= experiment.at_most.value_or(value);
  return evidence;
}

}  // namespace gpulab::quiz
