#include "course/course.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gpulab {

const LabSpec* Course::find_lab(std::string_view id) const {
  const auto found = std::ranges::find(labs, id, &LabSpec::id);
  return found == labs.end() ? nullptr : &*found;
}

const LabSpec& Course::lab(std::string_view name) const {
  std::vector<std::string> ids;
  for (const LabSpec& candidate : labs) {
    if (candidate.id == lowercase(name)) return candidate;
    ids.push_back(candidate.id);
  }
  throw UsageError("there is no lab '{}'; {}", name,
                   suggestion(name, ids, "`gpulab list` shows them"));
}

const LabSpec* Course::find_topic(std::string_view name) const {
  const auto found = std::ranges::find_if(labs, [topic = lowercase(name)](const LabSpec& each) {
    return each.id == topic || std::ranges::count(each.topics, topic) > 0;
  });
  return found == labs.end() ? nullptr : &*found;
}

const LabSpec& Course::lab_or_topic(std::string_view name) const {
  if (const LabSpec* const found = find_topic(name)) return *found;
  std::vector<std::string> names;
  for (const LabSpec& candidate : labs) {
    names.push_back(candidate.id);
    names.insert(names.end(), candidate.topics.begin(), candidate.topics.end());
  }
  throw UsageError("there is no lab or topic '{}'; {}", name,
                   suggestion(name, names, "`gpulab list --topics` shows them"));
}

const LabSpec& Course::lab_with_exercise(std::string_view name) const {
  const LabSpec& found = lab(name);
  if (found.exercise) return found;
  std::vector<std::string> ids;
  for (const LabSpec& candidate : labs) {
    if (candidate.exercise) ids.push_back(candidate.id);
  }
  throw UsageError("{} has no exercise{}", found.id,
                   ids.empty() ? "" : "; these have one: " + listed(ids, "and"));
}

}  // namespace gpulab
