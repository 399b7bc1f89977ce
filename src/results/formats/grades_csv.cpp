#include "results/formats/grades_csv.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "results/formats/csv.hpp"

namespace gpulab {

std::string grades_csv(std::span<const Result> results) {
  std::string text =
      "submission,lab,status,goals_met,goals,missed_goals,fails_at,cause,reason,repeat,student,"
      "student_id,mark,similar_to\r\n";
  for (const Result& result : results) {
    const bool is_diagnosed = result.diagnosis() != nullptr;
    const Diagnosis diagnosis = is_diagnosed ? *result.diagnosis() : Diagnosis{};
    const auto& goals = result.marking.goals;
    text += fmt::format(
        "{},{},{},{},{},{},{},{},{},{},{},{},{},{}\r\n",
        csv_text(result.marking.submission.value_or("")), result.lab, name_of(result.status()),
        result.passed() ? std::to_string(std::ranges::count(goals, true, &Goal::met)) : "",
        result.passed() ? std::to_string(goals.size()) : "", csv_text(missed_goals(result)),
        csv_text(is_diagnosed ? to_string(result.params) : ""), diagnosis.cause,
        csv_text(short_reason(result)), csv_text(diagnosis.repeat),
        csv_text(result.marking.student.value_or("")),
        csv_text(result.marking.student_id.value_or("")), mark_text(result),
        csv_text(fmt::format("{}", fmt::join(result.marking.similar_to, "; "))));
  }
  return text;
}

std::vector<std::vector<std::string>> similar_students(std::span<const Result> results) {
  std::map<std::string, std::string> students;
  for (const Result& result : results)
    students[result.marking.submission.value_or("")] = result.marking.student.value_or("");
  students["solution"] = "the solution";
  std::vector<std::vector<std::string>> all;
  for (const Result& result : results) {
    for (std::string& name : all.emplace_back(result.marking.similar_to)) name = students[name];
  }
  return all;
}

std::string mark_text(const Result& result) {
  return result.marking.mark ? fmt::format("{}", *result.marking.mark) : "";
}

std::string missed_goals(const Result& result) {
  std::vector<std::string> ids;
  for (const Goal& goal : result.marking.goals) {
    if (!goal.met) ids.push_back(goal.id);
  }
  return listed(ids, "and");
}

std::string short_reason(const Result& result) {
  const Failed* const failed = result.failure();
  if (failed != nullptr && failed->cause == FailCause::finding &&
      !result.evidence.findings.empty()) {
    const Finding& first = result.evidence.findings.front();
    return fmt::format("{} at line {}: {}", name_of(first.kind), first.line, first.message);
  }
  if (failed == nullptr || failed->cause != FailCause::does_not_compile) return result.reason();

  const auto log = lines_of(failed->reason.substr(failed->reason.find('\n') + 1));
  const auto error = std::ranges::find_if(
      log, [](const std::string& line) { return line.find("error") != std::string::npos; });
  return "does not compile: " + (error != log.end() ? *error : log.empty() ? "" : log.front());
}

}  // namespace gpulab
