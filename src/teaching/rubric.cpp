#include "teaching/rubric.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gpulab::teaching {
namespace {

double weight_of(SizeGroup group, const Rubric& rubric) {
  switch (group) {
    case SizeGroup::small_sizes: return rubric.small_sizes;
    case SizeGroup::whole_tiles: return rubric.whole_tiles;
    case SizeGroup::partial_tiles: return rubric.partial_tiles;
    case SizeGroup::runs: break;
  }
  return rubric.small_sizes + rubric.whole_tiles + rubric.partial_tiles;
}

// A warning costs half.
double cleanness_of(const std::vector<Tally>& tallies) {
  const auto has_some = [&](int Tally::*count) {
    return std::ranges::any_of(tallies, [&](const Tally& tally) { return tally.*count > 0; });
  };
  if (has_some(&Tally::with_errors)) return 0;
  return has_some(&Tally::with_warnings) ? 0.5 : 1;
}

double to_one_decimal(double value) { return std::round(10 * value) / 10; }

}  // namespace

void give_mark(Result& result, const ExerciseSpec& exercise) {
  if (result.status() == Status::skipped) return;
  const Rubric& rubric = exercise.rubric;
  std::vector<MarkPart>& parts = result.marking.mark_parts;
  const auto add = [&](std::string_view name, double share, double weight) {
    if (weight > 0) parts.push_back({std::string(name), share * weight, weight});
  };
  const bool compiles = result.passed() || result.failure()->cause != FailCause::does_not_compile;
  add("compiles", compiles ? 1 : 0, rubric.compiles);

  // The groups that the learner's tile leaves share the weight of all.
  const std::vector<Tally>& tallies = result.marking.tallies;
  const double for_outputs = weight_of(SizeGroup::runs, rubric);
  double for_present = 0;
  for (const Tally& tally : tallies) for_present += weight_of(tally.group, rubric);
  double share_right = 0;
  for (const Tally& tally : tallies) {
    const double share = (tally.right + tally.partly_right / 2) / tally.problems;
    const double of_outputs = for_present > 0 ? weight_of(tally.group, rubric) / for_present
                                              : 1.0 / static_cast<double>(tallies.size());
    add(name_of(tally.group), share, of_outputs * for_outputs);
    share_right += share * of_outputs;
  }
  if (tallies.empty()) add("outputs", 0, for_outputs);

  // Or a kernel that does nothing would earn this.
  add("findings", share_right * cleanness_of(tallies), rubric.findings);
  if (!exercise.goals.empty()) {
    const auto met = std::ranges::count(result.marking.goals, true, &Goal::met);
    add("goals", static_cast<double>(met) / static_cast<double>(exercise.goals.size()),
        rubric.goals);
  }

  double earned = 0;
  double weight = 0;
  for (const MarkPart& part : parts) {
    earned += part.earned;
    weight += part.weight;
  }
  for (MarkPart& part : parts)
    part = {part.name, to_one_decimal(100 * part.earned / weight),
            to_one_decimal(100 * part.weight / weight)};
  result.marking.mark = to_one_decimal(100 * earned / weight);
}

Result of_all_parts(const std::map<int, Result>& parts, const ExerciseSpec& exercise) {
  const auto failed =
      std::ranges::find_if(parts, [](const auto& part) { return !part.second.passed(); });
  Result whole = (failed == parts.end() ? parts.begin() : failed)->second;
  if (exercise.parts.size() == 1) return whole;

  const double weight = 100.0 / static_cast<double>(exercise.parts.size());
  double mark = 0;
  whole.marking.mark_parts.clear();
  for (int number = 1; number <= std::ssize(exercise.parts); ++number) {
    const auto part = parts.find(number);
    const std::string name = fmt::format("part {}", number);
    if (part == parts.end() && whole.passed())
      whole.end_as(Failed{FailCause::wrong_output, name + " was not handed in"});
    const double earned =
        part == parts.end() ? 0 : part->second.marking.mark.value_or(0) * weight / 100;
    whole.marking.mark_parts.push_back({name, to_one_decimal(earned), to_one_decimal(weight)});
    mark += earned;
  }
  whole.marking.mark = to_one_decimal(mark);
  return whole;
}

}  // namespace gpulab::teaching
