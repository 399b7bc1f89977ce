#include "terminal/views/profile.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "terminal/drawings/memory_access.hpp"
#include "terminal/views/counter_columns.hpp"
#include "terminal/views/hardware_counters.hpp"
#include "terminal/views/source_line.hpp"

namespace gpulab {
namespace {

// Each is null where there is none.
struct LineFacts {
  const Counters* counters = nullptr;
  const Waits* microseconds = nullptr;
  const LineSamples* samples = nullptr;
};
using FileFacts = std::map<int, LineFacts>;

std::string_view words_for(Wait wait) {
  constexpr std::array<std::string_view, Waits{}.size()> words{
      "scheduler", "last result", "busy unit", "branch", "barrier", "shared",
      "constant",  "L1",          "L2",        "DRAM",   "atomics"};
  return words.at(static_cast<std::size_t>(wait));
}

// The lines that ran, with the few between them that did not.
std::vector<int> lines_to_show(const FileFacts& counted) {
  constexpr int longest_gap = 4;
  std::vector<int> lines;
  for (const auto& [line, counters] : counted) {
    while (!lines.empty() && line - lines.back() > 1 && line - lines.back() <= longest_gap + 1)
      lines.push_back(lines.back() + 1);
    lines.push_back(line);
  }
  return lines;
}

std::vector<Column> columns_of_file(const Result& result, const std::string& file,
                                    const FileFacts& facts, const Terminal& terminal) {
  double whole = 0;
  for (const LineTime& line : result.profile.times) whole += line.microseconds.sum();
  CounterRows rows;
  Column shares{"share\nof time", Align::right};
  Column waits{"warps\nwait for"};
  Column sampled{"samples on\nthe GPU"};
  Column source{file};
  for (const int line : lines_to_show(facts)) {
    const auto [counters, microseconds, samples] =
        facts.contains(line) ? facts.at(line) : LineFacts{};
    const double share = microseconds != nullptr ? microseconds->sum() / whole : 0;
    const std::string text = share >= 0.005 ? fmt::format("~{:.0f}%", 100 * share) : "";
    rows.push_back(counters);
    shares.cells.push_back(share >= 0.25 ? terminal.paint(Style::bold, text) : text);
    waits.cells.emplace_back(text.empty() ? "" : words_for(microseconds->longest()));
    sampled.cells.push_back(
        samples != nullptr && samples->share >= 0.005
            ? fmt::format("{:3.0f}% {}", 100 * samples->share, words_for_stall(samples->stall))
            : "");
    source.cells.push_back(quote_line(result.code.sources, {file, line}));
  }

  const auto count = [](Index amount) {
    return amount == 0 ? "" : format_count(static_cast<double>(amount));
  };
  return {sampled,
          shares,
          waits,
          counter_column("warp\ninstr.", rows,
                         [&](const Counters& c) { return count(c.warp_instructions); }),
          active_lanes_column(rows, terminal),
          counter_column("global\nrequests", rows,
                         [&](const Counters& c) { return count(c.global_requests()); }),
          sectors_column(rows),
          counter_column("shared\nrequests", rows,
                         [&](const Counters& c) { return count(c.shared_requests()); }),
          conflicts_column(rows, terminal),
          source};
}

std::string mask_picture(const TraceStep& step) {
  std::string picture;
  for (int lane = 0; lane < warp_size; ++lane) {
    picture += (step.active >> lane & 1) != 0        ? '#'
               : (step.guarded_off >> lane & 1) != 0 ? '-'
                                                     : '.';
  }
  return picture;
}

std::string render_values(const std::vector<std::string>& values) {
  constexpr std::size_t shown = 4;
  if (std::ranges::count(values, values.front()) == std::ssize(values)) return values.front();
  if (values.size() <= shown + 1) return fmt::format("{}", fmt::join(values, " "));
  return fmt::format("{} ... {}", fmt::join(std::span(values).first(shown), " "), values.back());
}

}  // namespace

std::vector<std::vector<Column>> profile_tables(const Result& result, const Terminal& terminal) {
  std::map<std::string, FileFacts> by_file;
  for (const auto& [file, line, counters] : result.profile.lines) {
    if (line != 0) by_file[file][line].counters = &counters;
  }
  for (const auto& [file, line, microseconds] : result.profile.times) {
    if (line != 0) by_file[file][line].microseconds = &microseconds;
  }
  for (const LineSamples& samples : result.profile.samples) {
    if (samples.line != 0) by_file[samples.file][samples.line].samples = &samples;
  }
  std::vector<std::vector<Column>> tables;
  for (const auto& [file, facts] : by_file)
    tables.push_back(columns_of_file(result, file, facts, terminal));
  return tables;
}

std::string render_profile(const Result& result, const Terminal& terminal) {
  std::string text;
  // The source is never moved to a table of its own, however long its lines are.
  for (const std::vector<Column>& columns : profile_tables(result, terminal))
    text += "\n" + render_table(columns, terminal.unbounded());
  const auto& worst = result.profile.worst_access;
  return worst ? text + "\n" + render_access(*worst, terminal) : text;
}

std::string render_trace(const Result& result, const TraceRequest& request,
                         const Terminal& terminal) {
  const std::string who = fmt::format("warp {} of block {}", request.warp, request.block);
  if (result.profile.trace.empty()) return fmt::format("\nThe first launch has no {}.\n", who);

  std::string text = "\n" + terminal.wrap(terminal.paint(Style::bold, "A trace of " + who) + ", ",
                                          "with lane 0 on the left: # runs the instruction, - has "
                                          "a false predicate, . is on another path.",
                                          0);
  ptx::SourceLine shown;
  for (const TraceStep& step : result.profile.trace) {
    if (const ptx::SourceLine here{step.file, step.line};
        here.line != 0 && std::exchange(shown, here) != here) {
      text += terminal.paint(Style::bold, quote_line(result.code.sources, here)) + "\n";
    }
    text += fmt::format("  {}  {}\n", mask_picture(step), step.instruction);
    for (const auto& [name, values] : step.written) {
      if (values.empty()) continue;
      text +=
          terminal.paint(Style::dim, fmt::format("{:38}{} = {}", "", name, render_values(values))) +
          "\n";
    }
  }
  if (std::ssize(result.profile.trace) == request.steps)
    text += fmt::format("The trace stops at {}; --trace-steps shows more.\n",
                        counted(request.steps, "instruction"));
  return text;
}

}  // namespace gpulab
