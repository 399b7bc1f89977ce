#include "report/feedback.hpp"

#include <algorithm>
#include <cmath>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "report/figures.hpp"
#include "report/findings.hpp"
#include "report/ladder.hpp"
#include "report/source.hpp"
#include "report/table.hpp"

namespace gpulab {
namespace {

std::string render_cells(const std::vector<WrongCell>& cells, const Terminal& terminal) {
  std::vector<Column> columns{{}, {"  should be", Align::right}, {"  is", Align::right}};
  for (const WrongCell& cell : cells) {
    columns[0].cells.push_back("  " + cell.element);
    columns[1].cells.push_back(cell.expected);
    columns[2].cells.push_back(cell.actual);
  }
  return cells.empty() ? "" : render_table(columns, terminal);
}

std::string render_failure(const Result& result, const std::string& file,
                           const Terminal& terminal) {
  const std::string verdict = terminal.paint(Style::bad, "FAIL") + "  ";
  if (!result.diagnosis) {
    const bool has_log = result.reason->find('\n') != std::string::npos;
    return (has_log ? terminal.unbounded() : terminal).wrap(verdict, *result.reason, 6);
  }

  const Diagnosis& diagnosis = *result.diagnosis;
  std::string text = terminal.wrap(
      verdict, fmt::format("{} first goes wrong at {}", file, to_string(result.params)), 6);
  text += "\n" + (result.findings.empty() ? terminal.wrap("", *result.reason, 2)
                                          : render_findings(result, terminal));
  text += render_cells(diagnosis.cells, terminal);
  if (!diagnosis.map.empty()) text += "\n" + terminal.wrap("", diagnosis.map_caption, 2);
  for (const std::string& row : diagnosis.map) text += "  " + row + "\n";
  if (!diagnosis.cause.empty()) {
    const std::string lead =
        fmt::format("Likely cause: {}.", replace_all(diagnosis.cause, "-", " "));
    text += "\n" + terminal.wrap(terminal.paint(Style::bold, lead) + " ", diagnosis.advice, 2);
  }
  return text + "\nTo repeat it: " + diagnosis.repeat + "\n";
}

std::string amount(double value) {
  return value == std::floor(value) ? exact_text(value) : three_digits(value);
}

std::string render_goal(const Goal& goal, const Result& result, const std::string& file,
                        const Terminal& terminal) {
  const std::string lead = goal.met ? terminal.paint(Style::good, "  met     ")
                                    : terminal.paint(Style::notice, "  missed  ");
  std::string text =
      terminal.wrap(lead,
                    fmt::format("{}: {} is {}, against a {} of {}", goal.id, goal.text,
                                amount(goal.value), goal.limit_name(), amount(goal.limit)),
                    10);
  const std::string quoted = goal.met ? "" : quote_line(result.sources, {file, goal.line});
  return quoted.empty() ? text : text + "     " + quoted + "\n";
}

std::string render_pass(const Result& result, const std::string& file, const Terminal& terminal) {
  const double problems = result.metric("problems").value_or(1);
  std::string text = terminal.wrap(
      terminal.paint(Style::good, "pass") + "  ",
      fmt::format("{} is right, with no finding, {}", file,
                  problems == 1 ? "at " + to_string(result.params) + "; no other size was tried"
                                : fmt::format("on all {} problems", problems)),
      6);
  if (result.goals.empty()) return text;

  text += fmt::format("\n{}, counted by the emulator at {}\n", terminal.paint(Style::bold, "Goals"),
                      to_string(result.params));
  for (const Goal& goal : result.goals) text += render_goal(goal, result, file, terminal);
  return text;
}

}  // namespace

std::string render_feedback(const Result& marked, const std::string& file,
                            const Terminal& terminal) {
  if (marked.status == Status::skipped) return "";
  return (marked.status == Status::pass ? render_pass : render_failure)(marked, file, terminal);
}

std::string render_hints(const std::vector<std::string>& hints, Index count,
                         const Terminal& terminal) {
  if (hints.empty()) return "\nThere is nothing left to hint at.\n";
  std::string text = "\n";
  for (Index k = 0; k < std::min(count, std::ssize(hints)); ++k) {
    const std::string lead = fmt::format("Hint {} of {}.", k + 1, hints.size());
    text += terminal.wrap(terminal.paint(Style::bold, lead) + " ", hints[k], 2);
  }
  return count < std::ssize(hints) ? text + fmt::format("--hint {} tells more.\n", count + 1)
                                   : text;
}

std::string render_place(const Document& document, const Terminal& terminal) {
  const Result& own = document.results.front();
  std::vector<Result> rows(document.results.begin() + 1, document.results.end());
  const auto above = std::ranges::find_if(rows, [&](const Result& rung) {
    return own.time && rung.time && rung.time->median < own.time->median;
  });
  const std::string verdict =
      above == rows.end()
          ? "No rung of the ladder is faster than yours."
          : fmt::format(
                "The next rung up is {}, {} times as fast as yours: gpulab explain {} --source {}",
                above->variant, three_digits(own.time->median / above->time->median), own.lab,
                above->variant);
  const bool is_baseline = above != rows.end() && above->baseline;
  rows.insert(above, own);
  std::string table = render_ladders(rows, document.device, terminal);
  if (!own.time) return table;
  return table + "\n" +
         terminal.wrap("", is_baseline ? "Only the library is faster than yours." : verdict, 2);
}

}  // namespace gpulab
