#include "terminal/views/timeline.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <span>

#include "core/groups.hpp"
#include "core/numbers.hpp"
#include "terminal/layout/table.hpp"

namespace gpulab {
namespace {

using Entries = std::vector<TimelineEntry>;

std::string track_of(const Entries& entries, double start, double end) {
  constexpr long width = 28;
  std::array<bool, width> is_busy{};
  const auto place = [=](double time) {
    return std::lround((time - start) / (end - start) * width);
  };
  for (const TimelineEntry& entry : entries) {
    const long first = std::min(width - 1, place(entry.start_us));
    std::fill(is_busy.begin() + first,
              is_busy.begin() + std::clamp(place(entry.start_us + entry.time_us), first + 1, width),
              true);
  }
  std::string track;
  for (const bool cell : is_busy) track += cell ? "█" : "·";
  return track;
}

}  // namespace

std::string render_timeline(const ProgramRecord& program, bool is_estimated,
                            const Terminal& terminal) {
  constexpr std::size_t most_rows = 24;
  if (program.timeline.empty() || program.busy_us <= 0) return "";
  const double start = std::ranges::min(program.timeline, {}, &TimelineEntry::start_us).start_us;
  double end = start + 1e-3;
  for (const TimelineEntry& entry : program.timeline)
    end = std::max(end, entry.start_us + entry.time_us);
  const auto time_text = [=](double time) {
    return (is_estimated ? "~" : "") + format_microseconds(time);
  };

  std::vector<Column> columns{{"work"},
                              {"line", Align::right},
                              {"stream", Align::right},
                              {"times", Align::right},
                              {"bytes", Align::right},
                              {"time", Align::right},
                              {"from 0 to " + time_text(end - start)}};
  const auto rows = grouped_by(program.timeline, [](const TimelineEntry& entry) {
    return std::tuple(entry.name, entry.file, entry.line, entry.stream);
  });
  const bool has_streams = std::ranges::any_of(program.timeline, &TimelineEntry::stream);
  for (const Entries& entries : std::span(rows).first(std::min(rows.size(), most_rows))) {
    double bytes = 0, time = 0;
    for (const TimelineEntry& entry : entries) {
      bytes += static_cast<double>(entry.bytes);
      time += entry.time_us;
    }
    const TimelineEntry& first = entries.front();
    const std::array<std::string, 7> cells{
        (first.what == Activity::copy ? "copy " : "") + first.name,
        first.line == 0 ? "" : std::to_string(first.line),
        has_streams ? std::to_string(first.stream) : "",
        entries.size() == 1 ? "" : std::to_string(entries.size()),
        bytes == 0 ? "" : format_bytes(bytes),
        time_text(time),
        track_of(entries, start, end)};
    for (std::size_t k = 0; k < cells.size(); ++k) columns[k].cells.push_back(cells[k]);
  }
  return render_table(columns, terminal) +
         (rows.size() > most_rows
              ? fmt::format("  {} more rows are in the JSON.\n", rows.size() - most_rows)
              : "") +
         (program.copy_us == 0
              ? ""
              : fmt::format("  Copies take {:.0f}% of the {} that the GPU works.\n",
                            100 * program.copy_us / program.busy_us, time_text(program.busy_us)));
}

}  // namespace gpulab
