#include "exercises/goals.hpp"

#include <algorithm>

namespace gpulab::exercises {
namespace {

double sum_of(const std::vector<std::string>& names, const Counters& counters,
              const Measures& others = {}) {
  double sum = 0;
  for (const std::string& name : names)
    sum += others.contains(name) ? others.at(name)
                                 : static_cast<double>(counters.named(name).value_or(0));
  return sum;
}

Goal judge(const GoalSpec& spec, const Counters& counters, const Measures& others,
           const std::vector<LineCounters>& lines) {
  const double limit = spec.at_most.value_or(spec.at_least.value_or(0));
  const double whole = spec.per.empty() ? 1 : std::max(1.0, sum_of(spec.per, counters, others));
  const double value = sum_of(spec.count, counters, others) / whole;
  Goal goal{.id = spec.id,
            .met = spec.at_most ? value <= limit : value >= limit,
            .text = spec.text,
            .value = value,
            .limit = limit,
            .bound = spec.at_most ? Bound::at_most : Bound::at_least};
  if (goal.met || lines.empty() || others.contains(spec.count.front())) return goal;

  const auto shortfall = [&](const LineCounters& line) {
    const double over = sum_of(spec.count, line.counters) - limit * sum_of(spec.per, line.counters);
    return spec.at_most ? over : -over;
  };
  goal.line = std::ranges::max(lines, {}, shortfall).line;
  return goal;
}

}  // namespace

std::vector<Goal> judge_goals(const ExerciseSpec& exercise, const Result& result,
                              const Measures& others) {
  std::vector<Goal> goals;
  if (!result.counted) return goals;
  for (const GoalSpec& spec : exercise.goals)
    goals.push_back(judge(spec, result.counted->counters, others, result.profile.lines));
  return goals;
}

std::vector<std::string> hints_for(const ExerciseSpec& exercise, const Result& result) {
  if (!result.passed()) return exercise.hints;
  const auto missed = std::ranges::find(result.marking.goals, false, &Goal::met);
  if (missed == result.marking.goals.end()) return {};
  return std::ranges::find(exercise.goals, missed->id, &GoalSpec::id)->hints;
}

}  // namespace gpulab::exercises
