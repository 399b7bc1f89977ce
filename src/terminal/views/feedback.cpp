#include "terminal/views/feedback.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "terminal/drawings/figures.hpp"
#include "terminal/layout/table.hpp"
#include "terminal/views/findings.hpp"
#include "terminal/views/ladder.hpp"
#include "terminal/views/source_line.hpp"
#include "terminal/views/words.hpp"

namespace gpulab {
namespace {

bool is_whole_program(const Result& result) {
  return std::ranges::count(result.marking.tallies, SizeGroup::runs, &Tally::group) > 0;
}

std::string render_cells(const std::vector<WrongCell>& cells, const Terminal& terminal) {
  std::vector<Column> columns{{}, {"  should be", Align::right}, {"  is", Align::right}};
  for (const WrongCell& cell : cells) {
    columns[0].cells.push_back("  " + cell.element);
    columns[1].cells.push_back(cell.expected);
    columns[2].cells.push_back(cell.actual);
  }
  return cells.empty() ? "" : render_table(columns, terminal);
}

std::string render_launches(const Result& result, const Terminal& terminal) {
  std::vector<std::string> launches;
  for (const KernelReport& kernel : result.code.kernels)
    launches.push_back(fmt::format("{}<<<{}, {}>>>", kernel.name, as_in_cuda(kernel.grid),
                                   as_in_cuda(kernel.block)));
  constexpr std::size_t most_shown = 4;
  if (launches.size() > most_shown) {
    launches.resize(most_shown + 1);
    launches.back() = "more";
  }
  return launches.empty()
             ? ""
             : terminal.wrap("      ",
                             fmt::format("It was launched as {}. The block, tile and grid come "
                                         "from the file's `// gpulab:` line, not from a main().",
                                         listed(launches, "and")),
                             6);
}

std::string render_unused(const Result& result, const Terminal& terminal) {
  const auto& unused = result.marking.unused_kernels;
  return unused.empty()
             ? ""
             : terminal.wrap(
                   "      ",
                   fmt::format("The file also has {}, which the exercise does not launch.",
                               listed(unused, "and")),
                   6);
}

std::string render_failure(const Result& result, const std::string& file,
                           const Terminal& terminal) {
  const std::string verdict = terminal.paint(Style::bad, "FAIL") + "  ";
  if (is_whole_program(result)) {
    const auto& notes = result.remarks.notes;
    const std::string fault = result.failure()->cause != FailCause::finding ? result.reason()
                              : notes.empty() ? "it prints the right output, but has a mistake"
                                              : notes.front();
    return terminal.wrap(verdict, file + ": " + fault, 6) +
           (result.evidence.findings.empty() ? "" : "\n" + render_findings(result, terminal));
  }
  if (result.diagnosis() == nullptr) return terminal.wrap_with_log(verdict, result.reason(), 6);

  const Diagnosis& diagnosis = *result.diagnosis();
  std::string text = terminal.wrap(
      verdict, fmt::format("{} first fails at {}", file, to_string(result.params)), 6);
  text += render_launches(result, terminal) + render_unused(result, terminal) + "\n";
  if (result.failure()->cause != FailCause::finding) text += terminal.wrap("", result.reason(), 2);
  text += render_findings(result, terminal);
  text += render_cells(diagnosis.cells, terminal);
  if (!diagnosis.map.empty()) text += "\n" + terminal.wrap("", diagnosis.map_caption, 2);
  for (const std::string& row : diagnosis.map) text += "  " + row + "\n";
  if (!diagnosis.cause.empty()) {
    const std::string lead = fmt::format("Likely cause: {}.", words_of_id(diagnosis.cause));
    text += "\n" + terminal.wrap(terminal.paint(Style::bold, lead) + " ", diagnosis.advice, 2);
  }
  return diagnosis.repeat.empty() ? text : text + "\nTo repeat it: " + diagnosis.repeat + "\n";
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
                    fmt::format("{}: {} is {}; the goal is {} {}", goal.id, goal.text,
                                amount(goal.value), words_for(goal.bound), amount(goal.limit)),
                    10);
  const std::string quoted = goal.met ? "" : quote_line(result.code.sources, {file, goal.line});
  return quoted.empty() ? text : text + "     " + quoted + "\n";
}

std::string render_pass(const Result& result, const std::string& file, const Terminal& terminal) {
  const double problems = result.metric(problems_metric).value_or(1);
  std::string text = terminal.wrap(
      terminal.paint(Style::good, "pass") + "  ",
      fmt::format("{} is right, with {}, {}", file,
                  result.evidence.findings.empty()
                      ? "no finding"
                      : counted(std::ssize(result.evidence.findings), "warning"),
                  is_whole_program(result)
                      ? "on " + counted(result.marking.tallies.front().problems, "run")
                  : problems == 1 ? "at " + to_string(result.params) + "; no other size was tried"
                                  : fmt::format("in all {} tests", problems)),
      6);
  text += render_unused(result, terminal);
  if (!result.evidence.findings.empty()) text += "\n" + render_findings(result, terminal);
  if (result.marking.goals.empty()) return text;

  text += fmt::format("\n{}, counted by the emulator{}\n", terminal.paint(Style::bold, "Goals"),
                      result.params.empty() ? "" : " at " + to_string(result.params));
  for (const Goal& goal : result.marking.goals) text += render_goal(goal, result, file, terminal);
  return text;
}

// How many times as fast as the learner's kernel a variant is; 0 unless both were timed.
double lead_of(const Result& variant, const Result& own) {
  return own.time() != nullptr && variant.time() != nullptr
             ? own.microseconds() / variant.microseconds()
             : 0;
}

std::string render_next_variant(const Result& own, std::span<const Result> variants,
                                const Terminal& terminal) {
  const auto next = std::ranges::find_if(variants, [&](const Result& variant) {
    return lead_of(variant, own) > 1 &&
           !are_tied(lead_of(variant, own), variant.noise(), own.noise());
  });
  if (next == variants.end()) return "No variant is clearly faster than yours.\n";
  if (next->role.is_baseline) return "Only the library is faster than yours.\n";
  return terminal.wrap("",
                       fmt::format("The next faster variant is {}, {} times as fast as yours:",
                                   next->variant, three_digits(lead_of(*next, own))),
                       2) +
         fmt::format("  gpulab explain {} --source {}\n", own.lab, next->variant);
}

}  // namespace

std::string render_feedback(const Result& marked, const std::string& file,
                            const Terminal& terminal) {
  if (marked.status() == Status::skipped) return "";
  return render_compiler_warnings({&marked, 1}) +
         (marked.status() == Status::pass ? render_pass : render_failure)(marked, file, terminal);
}

std::string render_hints(const std::vector<std::string>& hints, Index count,
                         const Terminal& terminal) {
  if (hints.empty())
    return "\nThere is no hint: either you have met every goal, or the lab has none.\n";
  std::string text = "\n";
  for (Index k = 0; k < std::min(count, std::ssize(hints)); ++k) {
    const std::string lead = fmt::format("Hint {} of {}.", k + 1, hints.size());
    text += terminal.wrap(terminal.paint(Style::bold, lead) + " ", hints[k], 2);
  }
  return count < std::ssize(hints) ? text + fmt::format("--hint {} gives more help.\n", count + 1)
                                   : text;
}

std::string render_place(const Document& document, const Terminal& terminal) {
  const Result& own = document.results.front();
  const auto variants = std::span(document.results).subspan(1);
  std::vector<Result> rows(variants.begin(), variants.end());
  rows.insert(
      std::ranges::find_if(rows, [&](const Result& variant) { return lead_of(variant, own) > 1; }),
      own);
  const std::string table = render_ladders(rows, document.device, terminal);
  if (own.status() == Status::fail) {
    return table + "\n" +
           terminal.wrap(
               terminal.paint(Style::bad, "FAIL") + "  ",
               "Your kernel is wrong on the GPU, although it passes at small sizes. Look for an "
               "index that overflows its type, and for blocks that depend on running in order.",
               6);
  }
  return own.time() != nullptr && !variants.empty()
             ? table + "\n" + render_next_variant(own, variants, terminal)
             : table;
}

}  // namespace gpulab
