#include "course/lab_spec.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gpulab {

LabSpec LabSpec::sized_for(const GpuSpec& gpu) const {
  LabSpec sized = *this;
  for (ParamSpec& each : sized.params) {
    if (gpu.is_small() && !each.small_card_default.empty())
      each.gpu_default = each.small_card_default;
  }
  return sized;
}

std::string LabSpec::opening_question() const {
  const std::size_t start = lesson.find("**");
  if (start == std::string::npos) return summary;
  const std::string_view rest = std::string_view(lesson).substr(start + 2);
  return replace_all(rest.substr(0, rest.find("**")), "\n", " ");
}

const ExerciseSpec& LabSpec::required_exercise() const {
  if (!exercise) throw UsageError("{} has no exercise", id);
  return *exercise;
}

const ParamSpec* LabSpec::param(std::string_view name) const {
  const auto found = std::ranges::find(params, name, &ParamSpec::name);
  return found == params.end() ? nullptr : &*found;
}

const VariantSpec& LabSpec::variant(std::string_view name) const {
  std::vector<std::string> ids;
  for (const VariantSpec& candidate : variants) {
    if (candidate.id == lowercase(name)) return candidate;
    ids.push_back(candidate.id);
  }
  throw UsageError("{} has no variant '{}'; {}", id, name,
                   suggestion(name, ids, "it has " + listed(ids, "and")));
}

Params LabSpec::problem(const Params& values) const {
  Params rest = values;
  for (const VariantSpec& each : variants) rest = without(rest, each.params);
  return rest;
}

}  // namespace gpulab
