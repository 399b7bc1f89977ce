#include "runner/exercise_spec.hpp"

#include "core/embedded.hpp"
#include "runner/json.hpp"

namespace gpulab {

void fields(ExerciseSpec& exercise, auto field) {
  field("extents", exercise.extents);
  field("transposes", exercise.transposes);
  field("scans_totals", exercise.scans_totals);
  field("fixed", exercise.fixed);
  field("small", exercise.small);
  field("also", exercise.also);
  field("goals_at", exercise.goals_at);
  field("goals", exercise.goals);
  field("hints", exercise.hints);
}

std::optional<ExerciseSpec> built_in_exercise(const std::string& lab) {
  static const Json all = Json::parse(embedded_file("exercises/exercises.json"));
  if (!all.at("exercises").contains(lab)) return std::nullopt;
  Json entry = all.at("exercises").at(lab);
  for (Json& goal : entry.at("goals")) {
    Json whole = all.at("common_goals").value(goal.at("id").get<std::string>(), Json::object());
    whole.merge_patch(goal);
    goal = whole;
  }
  return entry.get<ExerciseSpec>();
}

}  // namespace gpulab
