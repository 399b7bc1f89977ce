#include "results/formats/result_json.hpp"

#include "results/formats/json_keys.hpp"

namespace gpulab {
namespace {

template <class T>
std::optional<T> copy_of(const T* part) {
  return part == nullptr ? std::nullopt : std::optional(*part);
}

// The parts of a result that are shaped differently in the JSON.
struct FlatParts {
  Status status{};
  std::optional<std::string> reason;
  std::optional<SkipCause> skip_cause;
  std::optional<FailCause> fail_cause;
  std::optional<Diagnosis> diagnosis;
  std::optional<Timing> time;
  std::optional<Estimate> estimate;
  std::optional<double> bandwidth_gbs, gflops;
  std::vector<Metric> metrics;
  std::optional<Counters> counters;
  std::optional<Params> counters_params;
};

struct FlatResult {
  Result result;
  FlatParts flat;
};

void fields(FlatResult& both, auto field) {
  auto& [result, flat] = both;
  field("lab", result.lab);
  field("variant", result.variant);
  field("baseline", result.role.is_baseline);
  field("params", result.params);
  field("tuning", result.role.tuning);
  field("device", result.device);
  field("status", flat.status);
  field("reason", flat.reason);
  field("skip_cause", flat.skip_cause);
  field("fail_cause", flat.fail_cause);
  field("check", result.evidence.check);
  field("work", result.work);
  field("time_us", flat.time);
  field("estimate", flat.estimate);
  field("full_size", result.full_size);
  field("bandwidth_gbs", flat.bandwidth_gbs);
  field("gflops", flat.gflops);
  field("kernels", result.code.kernels);
  field("launches", result.code.launches);
  field("counters", flat.counters);
  field("counters_params", flat.counters_params);
  field("hardware_counters", result.hardware_counters);
  field("watched", result.role.watched);
  field("metrics", flat.metrics);
  field("figures", result.remarks.figures);
  field("goals", result.marking.goals);
  field("diagnosis", flat.diagnosis);
  field("unused_kernels", result.marking.unused_kernels);
  field("submission", result.marking.submission);
  field("student", result.marking.student);
  field("student_id", result.marking.student_id);
  field("file", result.marking.file);
  field("tallies", result.marking.tallies);
  field("mark", result.marking.mark);
  field("mark_parts", result.marking.mark_parts);
  field("similar_to", result.marking.similar_to);
  field("findings", result.evidence.findings);
  field("output", result.evidence.output);
  field("lines", result.profile.lines);
  field("line_times", result.profile.times);
  field("line_samples", result.profile.samples);
  field("worst_access", result.profile.worst_access);
  field("trace", result.profile.trace);
  field("notes", result.remarks.notes);
  field("compiler_warnings", result.code.warnings);
}

FlatParts flat_parts_of(const Result& result) {
  FlatParts flat{.status = result.status(),
                 .diagnosis = copy_of(result.diagnosis()),
                 .time = copy_of(result.time()),
                 .estimate = copy_of(result.passed() ? result.estimate() : nullptr),
                 .bandwidth_gbs = result.bandwidth_gbs(),
                 .gflops = result.gflops(),
                 .metrics = {result.metrics().begin(), result.metrics().end()},
                 .counters = copy_of(result.counters())};
  if (!result.passed()) flat.reason = result.reason();
  if (result.skip() != nullptr) flat.skip_cause = result.skip()->cause;
  if (result.failure() != nullptr) flat.fail_cause = result.failure()->cause;
  if (result.counted) flat.counters_params = result.counted->params;
  return flat;
}

Outcome outcome_from(FlatParts flat) {
  const std::string reason = flat.reason.value_or("");
  if (flat.status == Status::skipped)
    return Skipped{flat.skip_cause.value_or(SkipCause::machine), reason};
  if (flat.status == Status::fail)
    return Failed{flat.fail_cause.value_or(FailCause::unstated), reason, flat.diagnosis};

  Passed passed{.metrics = std::move(flat.metrics)};
  if (flat.estimate) passed.speed = *flat.estimate;
  if (flat.time) passed.speed = std::move(*flat.time);
  return passed;
}

// Files from before goals stated their bound. One that is met from above, or missed from below, is
// a minimum.
void infer_bounds(const Json& json, std::vector<Goal>& goals) {
  for (std::size_t k = 0; k < goals.size(); ++k) {
    Goal& goal = goals[k];
    if (json["goals"][k].contains("bound") || goal.value == goal.limit) continue;
    goal.bound = goal.met == (goal.value > goal.limit) ? Bound::at_least : Bound::at_most;
  }
}

}  // namespace

Json result_to_json(const Result& result) { return FlatResult{result, flat_parts_of(result)}; }

Result result_from_json(const Json& json) {
  auto [result, flat] = json.get<FlatResult>();
  if (flat.counters) {
    if (!flat.counters_params) throw UsageError("it has counters, but no counters_params");
    result.counted = {*flat.counters, *flat.counters_params};
  }
  result.outcome = outcome_from(std::move(flat));
  infer_bounds(json, result.marking.goals);
  return std::move(result);
}

Json result_as_message(const Result& result) {
  return Json::array({result_to_json(result), result.code.sources});
}

Result result_from_message(const Json& json) {
  Result result = result_from_json(json.at(0));
  json.at(1).get_to(result.code.sources);
  return result;
}

}  // namespace gpulab
