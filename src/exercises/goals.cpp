#include "exercises/goals.hpp"

#include <algorithm>

namespace gpulab::exercises {
namespace {

double sum_of(const std::vector<std::string>& names, const Counters& counters) {
  Index sum = 0;
  for (const auto& [name, member] : all_counters) {
    if (std::ranges::count(names, std::string_view(name)) > 0) sum += counters.*member;
  }
  return static_cast<double>(sum);
}

Goal judge(const GoalSpec& spec, const Result& result) {
  const double limit = spec.at_most ? *spec.at_most : *spec.at_least;
  const double whole = spec.per.empty() ? 1 : std::max(1.0, sum_of(spec.per, *result.counters));
  const double value = sum_of(spec.count, *result.counters) / whole;
  Goal goal{spec.id, spec.at_most ? value <= limit : value >= limit, 0, spec.text, value, limit};
  if (goal.met || result.lines.empty()) return goal;

  const auto shortfall = [&](const LineCounters& line) {
    const double over = sum_of(spec.count, line.counters) - limit * sum_of(spec.per, line.counters);
    return spec.at_most ? over : -over;
  };
  goal.line = std::ranges::max(result.lines, {}, shortfall).line;
  return goal;
}

}  // namespace

std::vector<Goal> judge_goals(const ExerciseSpec& exercise, const Result& result) {
  std::vector<Goal> goals(exercise.goals.size());
  std::ranges::transform(exercise.goals, goals.begin(),
                         [&](const GoalSpec& spec) { return judge(spec, result); });
  return goals;
}

std::vector<std::string> hints_for(const ExerciseSpec& exercise, const Result& result) {
  if (result.status != Status::pass) return exercise.hints;
  const auto missed = std::ranges::find(result.goals, false, &Goal::met);
  if (missed == result.goals.end()) return {};
  return std::ranges::find(exercise.goals, missed->id, &GoalSpec::id)->hints;
}

}  // namespace gpulab::exercises
