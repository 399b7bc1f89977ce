#include "exercises/problems.hpp"

#include "core/error.hpp"
#include "runner/recipe/driver.hpp"

namespace gpulab::exercises {
namespace {

// More than 256 blocks of 256, and odd.
constexpr Index long_row = 70'001;

Dim3 telling_extent(Dim3 tile) {
  if (tile.y == 1 && tile.x > 32) return {3 * tile.x + tile.x / 2 + 1, 5, 37};
  return {2 * tile.x + tile.x / 2 + 3, tile.y + tile.y / 2 + 2, 37};
}

std::vector<Dim3> flat_extents(Index tile) {
  return {1,    2,        3,        31,       32,   33,   std::max<Index>(1, tile - 1),
          tile, tile + 1, 2 * tile, 3 * tile, 1000, 4096, long_row};
}

// A depth that the exercise lacks is ignored.
std::vector<Dim3> shaped_extents(Index w, Index h) {
  return {{1, 1, 1},         {2, 1, 1},          {1, 2, 1},         {2, 2, 2},
          {5, 3, 4},         {w, h, w},          {w, h, w + 1},     {w + 1, h + 1, 1},
          {2 * w + 1, 1, 7}, {1, 2 * h + 1, 33}, {3 * w, 2 * h, w}, {2 * w, 3 * h, 2 * w},
          {33, 33, 33},      {64, 64, 64},       {37, 100, 53}};
}

Settings settings_for(const ExerciseSpec& exercise, Dim3 extent) {
  const auto& names = exercise.extents;
  if (names.size() == 1) return {{names[0], std::to_string(extent.x)}};
  Settings settings{{names[0], std::to_string(extent.y)}, {names[1], std::to_string(extent.x)}};
  if (names.size() == 3) settings[names[2]] = std::to_string(extent.z);
  return settings;
}

// A teacher's lab may rule some sizes out.
bool is_within_limits(const LabSpec& lab, const Settings& settings) try {
  return !lab.recipe || is_allowed(*lab.recipe, small_problem(lab, settings));
} catch (const UsageError&) {
  return false;
}

}  // namespace

std::vector<Problem> problems_for(const LabSpec& lab, const Tiling& tiling) {
  const ExerciseSpec& exercise = lab.required_exercise();
  const Dim3 tile = tiling.tile;
  std::vector<Problem> problems;
  const auto add = [&](const Settings& settings, Purpose purpose) {
    if (purpose != Purpose::goals && !is_within_limits(lab, settings)) return;
    const Params params = small_problem(lab, settings);
    if (std::ranges::count(problems, params, &Problem::params) == 0)
      problems.push_back({params, purpose});
  };

  add(exercise.goals_at, Purpose::goals);
  const Settings telling = settings_for(exercise, telling_extent(tile));
  add(telling, Purpose::telling);
  for (Settings other : exercise.also) {
    const bool has_size = std::ranges::any_of(
        exercise.extents, [&](const std::string& size) { return other.contains(size); });
    other.insert(telling.begin(), telling.end());
    add(other, has_size ? Purpose::awkward : Purpose::other_values);
  }
  const bool is_flat = exercise.extents.size() == 1;
  for (Dim3 extent : is_flat ? flat_extents(tile.x) : shaped_extents(tile.x, tile.y)) {
    if (extent.x > exercise.widest.value_or(extent.x)) continue;
    extent.z = std::min<Index>(extent.z, 65);  // Or a large tile would take minutes.
    add(settings_for(exercise, extent), Purpose::awkward);
    // A block of one row may cover rows of the matrix, and not columns.
    if (!is_flat && tile.y == 1 && lab.recipe)
      add(settings_for(exercise, {extent.y, extent.x, extent.z}), Purpose::awkward);
  }
  const Index more_tiles_than_threads = tile.x * (tiling.block.count() + 1) + 1;
  if (exercise.scans_totals && more_tiles_than_threads > long_row &&
      more_tiles_than_threads < 1 << 21) {
    add(settings_for(exercise, more_tiles_than_threads), Purpose::large);
  }

  std::ranges::stable_sort(problems, {}, [&](const Problem& problem) {
    return extent_of(exercise.extents, problem.params).count();
  });
  return problems;
}

Params small_problem(LabSpec lab, Settings settings) {
  const ExerciseSpec& exercise = lab.required_exercise();
  for (const auto& [name, value] : exercise.fixed) {
    if (settings.emplace(name, value).first->second != value)
      throw UsageError("this exercise is for --{} {} alone", name, value);
  }
  settings.insert(exercise.small.begin(), exercise.small.end());
  lab.params = exercise.params;
  lab.variants.push_back({.id = learners_variant});  // A lab that was handed out may have none.
  const auto rows = plan(lab, {.params = settings}, Scale::small);
  if (lab.problem(rows.front().params) != lab.problem(rows.back().params)) {
    throw UsageError("a check tries its own sizes, or one of yours, but not a sweep");
  }
  return lab.problem(rows.front().params);
}

std::vector<Row> ladder_of(LabSpec lab) {
  if (lab.variants.empty()) lab.variants.push_back({.id = learners_variant});
  auto rows = plan(lab, {.params = lab.required_exercise().fixed}, Scale::full);
  const Params first = lab.problem(rows.front().params);
  std::erase_if(rows, [&](const Row& row) { return lab.problem(row.params) != first; });
  return rows;
}

}  // namespace gpulab::exercises
