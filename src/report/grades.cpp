#include "report/grades.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "report/csv.hpp"
#include "report/table.hpp"

namespace gpulab {
namespace {

std::string missed_goals(const Result& result) {
  std::vector<std::string> ids;
  for (const Goal& goal : result.goals) {
    if (!goal.met) ids.push_back(goal.id);
  }
  return listed(ids, "and");
}

// In one line: the first finding, or the compiler's first error.
std::string reason_of(const Result& result) {
  if (!result.findings.empty()) {
    const Finding& first = result.findings.front();
    return fmt::format("{} at line {}: {}", name_of(first.kind), first.line, first.message);
  }
  const auto lines = lines_of(result.reason.value_or(""));
  if (lines.size() < 2) return lines.empty() ? "" : lines.front();
  const auto error = std::ranges::find_if(
      lines.begin() + 1, lines.end(),
      [](const std::string& line) { return line.find("error") != std::string::npos; });
  return "does not compile: " + (error == lines.end() ? lines[1] : *error);
}

std::string summary_of(const Result& result, const Terminal& terminal) {
  if (result.status == Status::skipped)
    return terminal.paint(Style::notice, "unmarked") + ": " + reason_of(result);
  if (result.status == Status::fail) {
    const bool has_cause = result.diagnosis && !result.diagnosis->cause.empty();
    return terminal.paint(Style::bad, "FAIL") + ": " +
           (has_cause ? replace_all(result.diagnosis->cause, "-", " ") : reason_of(result));
  }
  const std::string missed = missed_goals(result);
  return terminal.paint(Style::good, "pass") +
         (missed.empty() ? ", all goals met" : ", but misses " + missed);
}

}  // namespace

std::string render_grades(std::span<const Result> results, const Terminal& terminal) {
  std::vector<std::pair<std::string, std::string>> entries;
  for (const Result& result : results)
    entries.emplace_back(*result.submission, summary_of(result, terminal));
  const auto count = [&](Status status) {
    return std::ranges::count(results, status, &Result::status);
  };
  return render_definitions(entries, terminal) +
         fmt::format("\n{} passed, {} failed, {} unmarked\n", count(Status::pass),
                     count(Status::fail), count(Status::skipped));
}

std::string grades_csv(std::span<const Result> results) {
  std::string text =
      "submission,lab,status,goals_met,goals,missed_goals,fails_at,cause,reason,repeat\r\n";
  for (const Result& result : results) {
    const Diagnosis diagnosis = result.diagnosis.value_or(Diagnosis{});
    const bool passed = result.status == Status::pass;
    text += fmt::format(
        "{},{},{},{},{},{},{},{},{},{}\r\n", csv_text(*result.submission), result.lab,
        name_of(result.status),
        passed ? std::to_string(std::ranges::count(result.goals, true, &Goal::met)) : "",
        passed ? std::to_string(result.goals.size()) : "", csv_text(missed_goals(result)),
        csv_text(result.diagnosis ? to_string(result.params) : ""), diagnosis.cause,
        csv_text(reason_of(result)), csv_text(diagnosis.repeat));
  }
  return text;
}

}  // namespace gpulab
