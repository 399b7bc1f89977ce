#include "exercises/submission.hpp"

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "exercises/problems.hpp"
#include "os/files.hpp"

namespace gpulab::exercises {
namespace {

Tiling read_tiling(Settings settings, const ExerciseSpec& exercise) {
  if (!settings.contains("block")) settings.merge(read_header(exercise.starter(), "the starter"));
  const Tiling tiling = tiling_of(settings, exercise.extents);
  require_block_fits(tiling.block);
  return tiling;
}

}  // namespace

Submission read_submission(const std::string& file, const Course& course, Settings overrides) {
  Settings settings = read_header(read_source(file), file);
  for (const std::string& key : header_keys) {
    if (const auto given = overrides.extract(key)) settings[key] = given.mapped();
  }
  if (course.labs.size() == 1) settings.emplace("lab", course.labs.front().id);
  if (!settings.contains("lab")) {
    throw UsageError(
        "{} does not name its lab; add a line such as `// gpulab: lab=vector-add`, or use --lab. "
        "For a program of your own, use `gpulab exec`",
        file);
  }

  try {
    const LabSpec& lab = course.lab_with_exercise(settings["lab"]);
    Submission submission{file, lab.id, read_tiling(settings, lab.required_exercise())};
    if (settings.contains("part"))
      submission.part = static_cast<int>(
          parse_integer("part", settings["part"], 1, std::ssize(lab.required_exercise().parts)));
    if (!overrides.empty()) submission.only = small_problem(lab, overrides);
    return submission;
  } catch (const Error& error) {
    throw UsageError("{}: {}", file, error.what());
  }
}

}  // namespace gpulab::exercises
