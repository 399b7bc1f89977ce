#include "terminal/views/comparison.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "os/interrupt.hpp"
#include "results/nearest_row.hpp"
#include "terminal/layout/table.hpp"
#include "terminal/views/counter_columns.hpp"
#include "terminal/views/words.hpp"

namespace gpulab {
namespace {

struct Pair {
  const Result &before, &after;

  bool has_speeds() const { return before.has_speed() && after.has_speed(); }
  bool has_like_speeds() const { return (before.time() == nullptr) == (after.time() == nullptr); }
  double speed_up() const { return before.microseconds() / after.microseconds(); }
};

// Such as "pad=off -> on".
std::vector<std::string> changes(const Params& before, const Params& after) {
  std::vector<std::string> found;
  for (const auto& [name, value] : after) {
    const Value* old = find(before, name);
    if (old == nullptr || *old != value)
      found.push_back(
          fmt::format("{}={} -> {}", name, old ? to_string(*old) : "none", to_string(value)));
  }
  return found;
}

std::string time_of(const Result& result) {
  if (!result.has_speed()) return std::string(name_of(result.status()));
  return (result.time() != nullptr ? "" : "~") + format_microseconds(result.microseconds());
}

std::vector<std::string> moved_counters(const Pair& pair, const Terminal& terminal) {
  const CounterRows counters{pair.before.counters(), pair.after.counters()};
  std::vector<Column> columns{sectors_column(counters), conflicts_column(counters, terminal),
                              active_lanes_column(counters, terminal)};
  for (const auto& [name, member] : all_counters) {
    if (std::ranges::count(pair.after.role.watched, name) == 0) continue;
    columns.push_back(
        counter_column(words_of_id(name), counters, [field = member](const Counters& c) {
          return format_count(static_cast<double>(c.*field));
        }));
  }
  const auto occupancy = [](const Result& result) {
    return result.first_kernel() == nullptr
               ? ""
               : fmt::format("{:.0f}%", 100 * result.first_kernel()->occupancy.theoretical);
  };
  columns.push_back({"occupancy", Align::right, {occupancy(pair.before), occupancy(pair.after)}});

  std::vector<std::string> moved;
  for (const auto& [heading, align, cells] : columns) {
    if (cells[0] != cells[1] && !cells[0].empty() && !cells[1].empty())
      moved.push_back(fmt::format("{} {} -> {}", one_line(heading), cells[0], cells[1]));
  }
  return moved;
}

class Comparison {
 public:
  Comparison(Rows shown, const Terminal& terminal) : shown_(shown), terminal_(terminal) {}

  void add(const Pair& pair, const DeviceInfo& old_device, const DeviceInfo& new_device) {
    if (old_device.identity() != new_device.identity())
      warn(fmt::format("the devices differ: first the {}, then the {}", old_device.name(),
                       new_device.name()));
    if (const auto sizes = changes(pair.before.problem(), pair.after.problem()); !sizes.empty())
      warn(fmt::format("the problems of {} differ in size or data: {}", pair.after.lab,
                       listed(sizes, "and")));

    const auto changed = changes(pair.before.params, pair.after.params);
    const auto moved = moved_counters(pair, terminal_);
    if (shown_ == Rows::changed && changed.empty() && moved.empty() && is_same(pair)) return;

    std::string title = terminal_.paint(Style::bold, pair.after.lab + " " + pair.after.variant);
    text_ += terminal_.wrap(
        title + "  ", changed.empty() ? to_string(pair.after.params) : listed(changed, "and"), 4);
    text_ += terminal_.wrap(
        "  ", fmt::format("{} -> {}{}", time_of(pair.before), time_of(pair.after), verdict(pair)),
        4);
    for (const std::string& line : moved) text_ += "  " + line + "\n";
  }

  void warn(const std::string& warning) {
    const std::string line =
        terminal_.wrap(terminal_.paint(Style::notice, "Warning: "), warning, 2);
    if (warned_.insert(line).second) warnings_ += line;
  }

  std::string text() const {
    return (text_.empty() ? "Nothing moved beyond noise.\n" : text_) + warnings_;
  }

 private:
  static bool is_same(const Pair& pair) {
    if (!pair.has_speeds()) return pair.before.status() == pair.after.status();
    return pair.has_like_speeds() &&
           are_tied(pair.speed_up(), pair.before.noise(), pair.after.noise());
  }

  std::string verdict(const Pair& pair) const {
    if (!pair.has_speeds()) return "";
    if (!pair.has_like_speeds()) return ": an estimate and a measurement are not compared";

    const bool is_measured = pair.after.time() != nullptr;
    const char* const basis = is_measured ? "" : ", by the estimate";
    if (is_same(pair)) return fmt::format(": the same{}", is_measured ? " within noise" : basis);
    const double ratio = pair.speed_up();
    return fmt::format(
        ": {}× {}{}", three_digits(std::max(ratio, 1 / ratio)),
        ratio > 1 ? terminal_.paint(Style::good, "faster") : terminal_.paint(Style::bad, "slower"),
        basis);
  }

  Rows shown_;
  const Terminal& terminal_;
  std::string text_, warnings_;
  std::set<std::string> warned_;
};

}  // namespace

std::string render_comparison(const Document& before, const Document& after, Rows shown,
                              const Terminal& terminal) {
  Comparison comparison(shown, terminal);
  // Where either has estimates only for the size that was run, those are compared.
  const auto is_only_small = [](const Result& row) {
    return row.estimate() != nullptr && !row.full_size;
  };
  const bool keeps_size = std::ranges::any_of(before.results, is_only_small) ||
                          std::ranges::any_of(after.results, is_only_small);
  const std::vector<Result> old_rows = keeps_size ? before.results : at_full_size(before.results);
  const std::vector<Result> new_rows = keeps_size ? after.results : at_full_size(after.results);
  NearestRow in_before(old_rows);
  NearestRow in_after(new_rows);
  bool has_pairs = false;
  for (const Result& row : new_rows) {
    throw_if_interrupted();
    if (const Result* old = in_before.to(row)) {
      comparison.add({*old, row}, before.device_of(*old), after.device_of(row));
      has_pairs = true;
    } else if (shown == Rows::all) {
      comparison.warn(fmt::format("{} {} is only in the second", row.lab, row.variant));
    }
  }
  for (const Result& row : old_rows) {
    if (shown == Rows::all && in_after.to(row) == nullptr)
      comparison.warn(fmt::format("{} {} is only in the first", row.lab, row.variant));
  }
  return has_pairs ? comparison.text() : "";
}

}  // namespace gpulab
