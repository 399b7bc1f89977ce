#include "terminal/views/grades.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "results/formats/grades_csv.hpp"
#include "terminal/layout/table.hpp"
#include "terminal/views/words.hpp"

namespace gpulab {
namespace {

std::string summary_of(const Result& result, const Terminal& terminal) {
  if (result.status() == Status::skipped)
    return terminal.paint(Style::notice, "unmarked") + ": " + short_reason(result);
  if (result.status() == Status::fail) {
    const Diagnosis* const diagnosis = result.diagnosis();
    const bool has_cause = diagnosis != nullptr && !diagnosis->cause.empty();
    return terminal.paint(Style::bad, "FAIL") + ": " +
           (has_cause ? words_of_id(diagnosis->cause) : short_reason(result));
  }
  const std::string missed = missed_goals(result);
  return terminal.paint(Style::good, "pass") +
         (missed.empty() ? ", all goals met" : ", but misses " + missed) +
         (result.evidence.findings.empty()
              ? ""
              : fmt::format("; warning: {}", name_of(result.evidence.findings.front().kind)));
}

}  // namespace

std::string render_grades(std::span<const Result> results, const Terminal& terminal) {
  Definitions entries;
  const auto similar = similar_students(results);
  for (const Result& result : results) {
    const auto& alike = similar[entries.size()];
    entries.emplace_back(
        result.marking.student.value_or(""),
        (result.marking.mark ? mark_text(result) + "  " : "") + summary_of(result, terminal) +
            (alike.empty()
                 ? ""
                 : fmt::format(
                       "; similar to {}{}", alike.back(),
                       alike.size() > 1 ? fmt::format(" and {} more", alike.size() - 1) : "")));
  }
  const auto count = [&](Status status) {
    return std::ranges::count(results, status, &Result::status);
  };
  return render_definitions(entries, terminal) +
         fmt::format("\n{} passed, {} failed, {} unmarked\n", count(Status::pass),
                     count(Status::fail), count(Status::skipped));
}

}  // namespace gpulab
