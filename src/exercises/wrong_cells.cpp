#include "exercises/wrong_cells.hpp"

namespace gpulab::exercises {
namespace {

bool leaves_output_to_read(const Finding& finding) {
  return finding.severity == Severity::warning ||
         info_of(finding.kind).aftermath == Aftermath::output_tells;
}

}  // namespace

WrongCells::WrongCells(const TrialRun& run, const ExerciseSpec& exercise, Dim3 tile)
    : layout_(run.judgement.culprit),
      size_(to_string(run.problem.params)),
      shape_(layout_.count),
      tile_(tile),
      is_flat_(exercise.extents.size() == 1) {
  if (std::ranges::all_of(run.result.evidence.findings, leaves_output_to_read))
    cells_ = run.judgement.mismatches;
  const Dim3 extent = extent_of(exercise.extents, run.problem.params);
  is_tiled_ = extent.x * extent.y == layout_.count;
  if (!is_tiled_) return;
  shape_ = exercise.transposes ? Dim3(extent.y, extent.x) : Dim3(extent.x, extent.y);
  if (exercise.transposes) tile_ = {tile.y, tile.x};
}

bool WrongCells::are_unwritten() const { return all(&Mismatch::is_unwritten); }
bool WrongCells::are_past_the_list() const { return all(&Mismatch::is_past_the_end); }

bool WrongCells::are_nan() const {
  return all(
      [](const Mismatch& cell) { return !std::isfinite(cell.actual) && !cell.is_unwritten(); });
}

bool WrongCells::are_zero() const {
  return all([](const Mismatch& cell) { return cell.actual == 0; });
}

bool WrongCells::are_all_alike() const {
  return all([&](const Mismatch& cell) { return cell.actual == cells_.front().actual; });
}

// Against the largest, since a sum that cancels keeps the error of its terms.
bool WrongCells::are_nearly_right() const {
  double largest = 0;
  for (const Mismatch& cell : cells_) largest = std::max(largest, std::abs(cell.expected.value));
  return all([&](const Mismatch& cell) {
    return cell.expected.value != std::floor(cell.expected.value) &&
           std::abs(cell.actual - cell.expected.value) < largest / 256;
  });
}

bool WrongCells::are_all_but_the_first_tile() const {
  const Index in_first = std::min(tile_.x, shape_.x) * std::min(tile_.y, shape_.y);
  return is_tiled_ && !empty() && std::ssize(cells_) == layout_.count - in_first &&
         all([&](const Mismatch& cell) {
           return place_of(cell).x >= tile_.x || place_of(cell).y >= tile_.y;
         });
}

bool WrongCells::repeat_in_each_tile() const {
  std::map<std::pair<Index, Index>, Index> counts;
  const Dim3 whole(shape_.x / tile_.x, shape_.y / tile_.y);
  for (const Mismatch& cell : cells_) {
    const Dim3 at = place_of(cell);
    if (at.x / tile_.x < whole.x && at.y / tile_.y < whole.y)
      ++counts[{at.x % tile_.x, at.y % tile_.y}];
  }
  return is_tiled_ && whole.count() > 1 && !counts.empty() &&
         std::ranges::all_of(counts,
                             [&](const auto& entry) { return entry.second == whole.count(); });
}

bool WrongCells::lie_in_partial_tiles() const {
  return is_tiled_ && !are_everything() && all([&](const Mismatch& cell) {
           return place_of(cell).x >= shape_.x / tile_.x * tile_.x ||
                  place_of(cell).y >= shape_.y / tile_.y * tile_.y;
         });
}

bool WrongCells::lie_on_the_border() const {
  constexpr Index margin = 4;
  const auto is_near_an_end = [](Index at, Index length) {
    return at < margin || at >= length - margin;
  };
  return is_tiled_ && !are_everything() && all([&](const Mismatch& cell) {
           return is_near_an_end(place_of(cell).x, shape_.x) ||
                  (!is_flat_ && is_near_an_end(place_of(cell).y, shape_.y));
         });
}

bool WrongCells::are_transposed() const {
  return !is_flat_ && come_from([&](Index i) { return i % shape_.y * shape_.x + i / shape_.y; });
}

bool WrongCells::are_shifted_by_one() const {
  return std::ranges::any_of(std::array{Index{-1}, Index{1}, -shape_.x, shape_.x}, [&](Index step) {
    return come_from([=](Index i) { return i + step; });
  });
}

bool WrongCells::all(const std::function<bool(const Mismatch&)>& holds) const {
  return !empty() && std::ranges::all_of(cells_, holds);
}

bool WrongCells::come_from(const std::function<Index(Index)>& source) const {
  const auto matches = std::ranges::count_if(cells_, [&](const Mismatch& cell) {
    const auto other = std::ranges::lower_bound(cells_, source(cell.index), {}, &Mismatch::index);
    return other != cells_.end() && other->index == source(cell.index) &&
           std::abs(cell.actual - other->expected.value) <= other->expected.tolerance;
  });
  return matches >= 4 && 4 * matches >= 3 * std::ssize(cells_);
}

std::vector<WrongCell> WrongCells::first_few() const {
  std::vector<WrongCell> few;
  for (const Mismatch& cell : cells_.first(std::min<std::size_t>(cells_.size(), 4))) {
    const Dim3 place = place_of(cell);
    few.push_back(
        {is_flat_ ? fmt::format("{}[{}]", layout_.name, cell.index)
                  : fmt::format("{}[{}][{}]", layout_.name, place.y, place.x),
         cell.is_unwritten() ? "never written" : fmt::format("{:.10g}", cell.actual),
         cell.is_past_the_end ? "not written" : fmt::format("{:.10g}", cell.expected.value)});
  }
  return few;
}

void WrongCells::draw(Diagnosis& diagnosis) const {
  if (empty() || layout_.count == 1 || std::ssize(cells_) == Verdict::most_kept) return;

  // A flat array is folded at the ends of the tiles.
  const Index width = !is_flat_ ? shape_.x : std::min(shape_.x, is_tiled_ ? tile_.x : 64);
  const Index height = ceil_div(layout_.count, width);
  const Dim3 each{ceil_div(width, 64), ceil_div(height, 16)};
  auto& map = diagnosis.map;
  map.assign(ceil_div(height, each.y), std::string(ceil_div(width, each.x), '.'));
  if (const Index rest = layout_.count % width; rest != 0 && each.y == 1)
    map.back().resize(ceil_div(rest, each.x));
  for (const Mismatch& cell : cells_) {
    char& mark = map[cell.index / width / each.y][cell.index % width / each.x];
    mark = cell.is_unwritten() && mark != 'x' ? '_' : 'x';
  }
  diagnosis.map_caption = fmt::format(
      "{} at {}, in rows of {}{}: . right, x wrong, _ never written", layout_.name, size_, width,
      each.count() == 1 ? "" : fmt::format(", {} elements per character", each.count()));
}

}  // namespace gpulab::exercises
