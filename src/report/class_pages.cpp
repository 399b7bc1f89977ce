#include "report/class_pages.hpp"

#include <fmt/ranges.h>

#include <numeric>
#include <set>

#include "core/text.hpp"
#include "report/svg.hpp"
#include "results/formats/grades_csv.hpp"
#include "terminal/views/feedback.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::report {
namespace {

using LineNotes = std::multimap<int, std::string>;  // By line.

LineNotes notes_on(const std::string& file, const Result& result) {
  LineNotes notes;
  for (const Finding& finding : result.evidence.findings) {
    if (finding.file == file)
      notes.emplace(finding.line, fmt::format("{}: {}", name_of(finding.kind), finding.message));
  }
  for (const Goal& goal : result.marking.goals) {
    if (!goal.met && file == result.marking.file)
      notes.emplace(goal.line, "this line does most to miss the goal " + goal.id);
  }
  return notes;
}

Listing annotated(const SourceText& source, const LineNotes& notes) {
  Listing listing;
  std::size_t lines = 0;
  for (int number = 1; const auto line = source.line(number); ++number) {
    if (notes.contains(number)) listing.marked_lines.insert(lines);
    listing.text += fmt::format("{:4} | {}\n", number, *line);
    ++lines;
    for (auto [note, end] = notes.equal_range(number); note != end; ++note) {
      listing.marked_lines.insert(lines++);
      listing.text += fmt::format("     ^ {}\n", on_one_line(note->second));
    }
  }
  return listing;
}

std::string basis_of(const MarkPart& part, const Result& result) {
  for (const Tally& tally : result.marking.tallies) {
    if (name_of(tally.group) == part.name)
      return fmt::format("all output right on {} of {} tests{}", tally.right, tally.problems,
                         tally.partly_right > 0 ? "; right elements in the others count half" : "");
  }
  if (part.name == "findings") {
    int tests = 0;
    for (const Tally& tally : result.marking.tallies)
      tests += tally.with_errors + tally.with_warnings;
    return "findings on " + counted(tests, "test") + "; earned only with right output";
  }
  if (part.name != "goals") return "";
  if (!result.passed()) return "goals count only once the answer is right";
  return fmt::format("{} of {} met", std::ranges::count(result.marking.goals, true, &Goal::met),
                     result.marking.goals.size());
}

Chart spread_chart(const std::vector<double>& marks) {
  constexpr int bands = 11;
  constexpr double floor = 150;
  constexpr double step = Svg::width / bands;
  std::array<int, bands> counts{};
  for (const double mark : marks) ++counts.at(static_cast<std::size_t>(mark / 10));
  Svg svg;
  for (int band = 0; band < bands; ++band) {
    const double height = (floor - 20) * counts.at(band) / std::ranges::max(counts);
    const double middle = (band + 0.5) * step;
    svg.box({band * step + 4, floor - height}, {step - 8, height}, "#0072b2");
    svg.text({middle, floor - height - 9}, std::to_string(counts.at(band)), Anchor::middle);
    svg.text({middle, floor + 16},
             band == bands - 1 ? "100" : fmt::format("{} to {}", 10 * band, 10 * band + 9),
             Anchor::middle);
  }
  svg.line({0, floor}, {Svg::width, floor}, Svg::ink);
  return {svg.finish(floor + 24, "The spread of marks"), "How many students got each mark."};
}

std::set<std::string> mistakes_of(const Result& result) {
  std::set<std::string> mistakes;
  if (const Diagnosis* diagnosis = result.diagnosis();
      diagnosis != nullptr && !diagnosis->cause.empty()) {
    mistakes.insert(words_of_id(diagnosis->cause));
  } else if (result.failure() != nullptr && result.failure()->cause != FailCause::finding) {
    mistakes.insert(words_of_id(name_of(result.failure()->cause)));
  }
  for (const Finding& finding : result.evidence.findings)
    mistakes.insert(fmt::format("finding: {}", name_of(finding.kind)));
  for (const Goal& goal : result.marking.goals) {
    if (!goal.met) mistakes.insert("missed goal: " + goal.id);
  }
  return mistakes;
}

void add_mistakes(Page& page, std::span<const Result> results) {
  std::map<std::string, int> counts;
  for (const Result& result : results) {
    for (const std::string& mistake : mistakes_of(result)) ++counts[mistake];
  }
  if (counts.empty()) return;
  std::vector<std::pair<std::string, int>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater{}, &std::pair<std::string, int>::second);
  Table table{{{"mistake"}, {"students", Align::right}}};
  for (const auto& [mistake, count] : ranked) table.add_row({mistake, std::to_string(count)});
  page.blocks.insert(page.blocks.end(), {Heading{2, "The commonest mistakes"}, table});
}

}  // namespace

std::string verdict_for_student(Result result) {
  if (result.status() == Status::skipped)
    return "This work has no mark yet: " + result.reason() + "\n";
  if (auto* failed = std::get_if<Failed>(&result.outcome); failed != nullptr && failed->diagnosis)
    failed->diagnosis->repeat.clear();
  return render_feedback(result, result.marking.file, paper);
}

Page student_page(const Result& result) {
  const Marking& marking = result.marking;
  const std::string title =
      marking.student.value_or("") + (result.lab.empty() ? "" : ": " + result.lab);
  Page page{title, {Heading{1, title}}};
  if (marking.mark) {
    Table parts{{{"part"}, {"earned", Align::right}, {"of", Align::right}, {"for"}}};
    for (const MarkPart& part : marking.mark_parts) {
      parts.add_row({words_of_id(part.name), fmt::format("{}", part.earned),
                     fmt::format("{}", part.weight), basis_of(part, result)});
    }
    page.blocks.insert(page.blocks.end(),
                       {Heading{2, "Mark: " + mark_text(result) + " of 100"}, parts});
  }
  page.blocks.insert(page.blocks.end(),
                     {Heading{2, "What the check found"}, Listing{verdict_for_student(result)}});
  for (const auto& [file, source] : result.code.sources)
    page.blocks.insert(page.blocks.end(),
                       {Heading{2, file}, annotated(source, notes_on(file, result))});
  return page;
}

Page teacher_page(std::span<const Result> results, const std::vector<std::string>& notes) {
  Page page{"The class", {Heading{1, "The class"}}};
  const auto similar = similar_students(results);
  std::vector<double> marks;
  Table students{{{"student"}, {"mark", Align::right}, {"result"}, {"similar to"}}};
  for (const Result& result : results) {
    if (result.marking.mark) marks.push_back(*result.marking.mark);
    const std::string missed = missed_goals(result);
    students.add_row({result.marking.student.value_or(""), mark_text(result),
                      !result.passed() ? short_reason(result)
                      : missed.empty() ? "pass"
                                       : "pass, but misses " + missed,
                      listed(similar[&result - results.data()], "and")});
  }
  if (!marks.empty()) {
    std::ranges::sort(marks);
    const double median = (marks[(marks.size() - 1) / 2] + marks[marks.size() / 2]) / 2;
    page.blocks.insert(
        page.blocks.end(),
        {Paragraph{fmt::format(
             "{} of {} have a mark. The median is {:.1f}, and the mean {:.1f}.", marks.size(),
             counted(std::ssize(results), "submission"), median,
             std::reduce(marks.begin(), marks.end()) / static_cast<double>(marks.size()))},
         spread_chart(marks)});
  }
  for (const std::string& note : notes) page.blocks.emplace_back(Paragraph{note});
  add_mistakes(page, results);
  page.blocks.insert(page.blocks.end(), {Heading{2, "Students"}, students});
  return page;
}

}  // namespace gpulab::report
