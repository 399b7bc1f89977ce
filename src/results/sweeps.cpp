#include "results/sweeps.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "core/groups.hpp"
#include "core/text.hpp"

namespace gpulab {
namespace {

using Rows = std::vector<const Result*>;
using Names = std::vector<std::string>;

Params only(const Params& params, const Names& names) {
  Params kept = params;
  std::erase_if(kept,
                [&](const Param& param) { return std::ranges::count(names, param.name) == 0; });
  return kept;
}

std::size_t combinations(const Rows& rows, const Names& names) {
  std::set<std::string> seen;
  for (const Result* row : rows) seen.insert(to_string(only(row->params, names)));
  return seen.size();
}

// Those with the most values come first. One that only moves in step with others is left out.
Names varying(const Rows& rows) {
  Names all;
  for (const Param& param : rows.front()->params) {
    const auto has_it = [&](const Result* row) { return find(row->params, param.name) != nullptr; };
    if (std::ranges::all_of(rows, has_it)) all.push_back(param.name);
  }
  std::map<std::string, std::size_t> value_counts;
  for (const std::string& name : all) value_counts[name] = combinations(rows, {name});
  std::ranges::stable_sort(all, std::greater{},
                           [&](const auto& name) { return value_counts[name]; });

  Names names;
  for (const std::string& name : all) {
    const std::size_t so_far = combinations(rows, names);
    names.push_back(name);
    if (combinations(rows, names) == so_far) names.pop_back();
  }
  return names;
}

void add_sweeps(const Rows& rows, std::vector<Sweep>& sweeps) {
  const Names names = varying(rows);
  if (names.empty()) return;
  const auto rest = names.begin() + std::min<Index>(2, std::ssize(names));
  const auto label_of = [&](const Result* row) {
    return std::string(
        trim(row->variant + " " + to_string(only(row->params, {rest, names.end()}))));
  };
  for (const Rows& points : grouped_by(rows, label_of))
    sweeps.push_back({label_of(points.front()), {names.begin(), rest}, points});
}

void judge(Sweep& sweep) {
  Rows timed = sweep.points;
  std::erase_if(timed, [](const Result* point) { return !point->has_speed(); });
  if (timed.empty()) return;
  const Work& first = timed.front()->work;
  sweep.is_by_rate =
      std::ranges::all_of(timed, [](const Result* point) { return point->work.is_stated(); }) &&
      std::ranges::any_of(
          timed, [&](const Result* point) { return point->work.amount() != first.amount(); });
  sweep.best = std::ranges::max(timed, {}, [&](const Result* point) {
    return sweep.is_by_rate ? point->rate() : 1 / point->microseconds();
  });
}

}  // namespace

std::string Sweep::unit() const {
  if (!is_by_rate) return "us";
  return best->work.flops > 0 ? "GFLOP/s" : "GB/s";
}

double Sweep::figure(const Result& point) const {
  return is_by_rate ? point.rate() : point.microseconds();
}

double Sweep::merit(const Result& point) const {
  if (!point.has_speed()) return 0;
  const double ratio = figure(point) / figure(*best);
  return std::min(ratio, 1 / ratio);
}

std::string_view Sweep::superlative() const {
  const auto only_tunes = [&](const std::string& axis) {
    return std::ranges::count(best->role.tuning, axis) > 0;
  };
  return best->work.is_stated() || std::ranges::all_of(axes, only_tunes) ? "best" : "quickest";
}

bool Sweep::is_tied_with_best(const Result& point) const {
  return point.has_speed() && &point != best &&
         are_tied(merit(point), point.noise(), best->noise());
}

std::string Sweep::name_of(const Result& point) const {
  return to_string(only(point.params, axes));
}

std::vector<Value> Sweep::values_along(std::size_t axis) const {
  std::set<Value> values;
  for (const Result* point : points) values.insert(value_of(point->params, axes[axis]));
  return {values.begin(), values.end()};
}

std::string Sweep::verdict() const {
  constexpr std::size_t most_named = 4;
  if (best == nullptr) return "No point ran.";
  Names tied;
  for (const Result* point : points) {
    if (is_tied_with_best(*point)) tied.push_back(name_of(*point));
  }
  const bool is_measured = best->time() != nullptr;
  const std::string text =
      fmt::format("The {}{} is {}", superlative(), is_measured ? "" : " estimate", name_of(*best));
  if (tied.empty()) return text + ".";
  return fmt::format(
      "{}, tied within {} with {}.", text, is_measured ? "noise" : "1%",
      tied.size() > most_named ? fmt::format("{} others", tied.size()) : listed(tied, "and"));
}

std::vector<Sweep> find_sweeps(std::span<const Result> results) {
  Rows all;
  for (const Result& result : results) all.push_back(&result);
  std::vector<Sweep> sweeps;
  for (const Rows& rows : grouped_by(all, &Result::variant)) add_sweeps(rows, sweeps);
  for (Sweep& sweep : sweeps) judge(sweep);
  return sweeps;
}

}  // namespace gpulab
