#include "exercises/submission.hpp"

#include <sstream>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "exercises/problems.hpp"
#include "os/files.hpp"

namespace gpulab::exercises {
namespace {

Tiling read_tiling(Settings settings, const LabSpec& lab) {
  const ExerciseSpec& exercise = lab.required_exercise();
  if (!settings.contains("block")) settings.merge(read_header(exercise.starter, "the starter"));
  const bool is_flat = exercise.extents.size() == 1;
  Tiling tiling{.block = parse_shape("block", settings["block"])};
  require_block_fits(tiling.block);

  tiling.tile = is_flat ? tiling.block.count() : Dim3(tiling.block.x, tiling.block.y);
  if (settings.contains("tile")) {
    tiling.tile = parse_shape("tile", settings["tile"]);
    if (!is_flat && lowercase(settings["tile"]).find('x') == std::string::npos)
      tiling.tile.y = tiling.tile.x;
  }
  const Dim3 most = is_flat ? Dim3(1 << 16) : Dim3(1024, 1024);
  if (tiling.tile.x > most.x || tiling.tile.y > most.y || tiling.tile.z > 1) {
    throw UsageError("tile={} does not fit; the most for {} is {}", settings["tile"], lab.id,
                     to_string(most));
  }
  if (settings.contains("grid")) tiling.grid = parse_shape("grid", settings["grid"]);
  if (settings.contains("shared"))
    tiling.shared_bytes = parse_integer("shared", settings["shared"], 0, 1 << 20);
  return tiling;
}

}  // namespace

Settings read_header(std::string_view source, const std::string& file) {
  constexpr std::string_view marker = "gpulab:";
  for (const std::string& line : lines_of(lowercase(source))) {
    const std::size_t comment = std::min(line.find("//"), line.find("/*"));
    if (comment == std::string::npos) continue;
    const auto text = trim(std::string_view(line).substr(comment + 2));
    if (!text.starts_with(marker) || text.find('=') == std::string::npos) continue;

    const auto list = text.substr(marker.size(), text.find("*/") - marker.size());
    std::istringstream words(replace_all(replace_all(list, ",", " "), "=", " = "));
    Settings settings;
    for (std::string key, equals, value; words >> key;) {
      if (!(words >> equals >> value) || equals != "=" ||
          std::ranges::count(header_keys, key) == 0) {
        throw UsageError("the header of {} has '{}'; it takes KEY=VALUE for {}", file, key,
                         listed(header_keys, "and"));
      }
      settings[key] = value;
    }
    return settings;
  }
  return {};
}

Submission read_submission(const std::string& file, const Course& course, Settings overrides) {
  Settings settings = read_header(read_file(file), file);
  for (const std::string& key : header_keys) {
    if (const auto given = overrides.extract(key)) settings[key] = given.mapped();
  }
  if (!settings.contains("lab")) {
    throw UsageError(
        "{} does not name its lab; add a line such as `// gpulab: lab=vector-add`, or use --lab",
        file);
  }

  try {
    const LabSpec& lab = course.lab_with_exercise(settings["lab"]);
    Submission submission{file, lab.id, read_tiling(settings, lab)};
    if (!overrides.empty()) submission.only = small_problem(lab, overrides);
    return submission;
  } catch (const Error& error) {
    throw UsageError("{}: {}", file, error.what());
  }
}

}  // namespace gpulab::exercises
