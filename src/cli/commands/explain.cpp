#include <fmt/ranges.h>

#include "cli/device_choice.hpp"
#include "cli/learner.hpp"
#include "cli/pager.hpp"
#include "cli/running.hpp"
#include "core/text.hpp"
#include "labs/registry.hpp"
#include "runner/standalone/program.hpp"
#include "terminal/layout/markdown.hpp"
#include "terminal/layout/table.hpp"
#include "terminal/views/findings.hpp"
#include "terminal/views/lab_help.hpp"

namespace gpulab::cli {
namespace {

std::string render_source(const VariantSpec& variant, const Files& files,
                          const Terminal& terminal) {
  if (variant.baseline) {
    throw UsageError("{} has no kernel of ours to show; it calls {}", variant.id, variant.summary);
  }
  std::string text;
  for (const std::string& file : with_its_headers(files, variant.source))
    text +=
        fmt::format("{}\n{}\n", terminal.paint(Style::bold, "// " + file), text_of(files, file));
  return text;
}

std::string program_of(const LabSpec& lab, const Arguments& arguments, const Course& course) {
  if (!lab.example.empty()) return lab.example;
  const std::string variant = arguments.value("--program");
  if (variant.empty() && lab.variants.size() > 1) {
    throw UsageError("name a variant, as in --program {}", lab.variants.front().id);
  }
  Selection chosen{.params = arguments.lab_params};
  if (!variant.empty()) chosen.variants = {variant};
  return standalone_program(lab, plan(lab, chosen, Scale::small).front(), labs::drivers(),
                            course.kernel_files, target_gpu(arguments));
}

std::string render_lesson(const LabSpec& lab, const Course& course, const Terminal& terminal) {
  std::string text = render_markdown(lab.lesson, terminal);
  for (const std::string& part : {render_variants(lab, terminal), render_params(lab, terminal)})
    text += part.empty() ? "" : "\n" + part;
  remember_reading(lab);

  text += "\n" + terminal.paint(Style::bold, "What to do now") + "\n";
  const auto step = [&](progress::Step which) { return command_for({&lab, which}, course); };
  Definitions steps;
  if (lab.can_run()) steps.emplace_back(step(progress::Step::run), "the experiment");
  if (lab.exercise) steps.emplace_back(step(progress::Step::start), "the exercise");
  steps.emplace_back("gpulab explain WORD", "any word, also in French or Polish");
  steps.emplace_back("gpulab next", "your next step");
  return text + render_definitions(steps, terminal);
}

std::string render_terms(const std::vector<const Term*>& terms, const Course& course,
                         const Terminal& terminal) {
  std::string text;
  for (const Term* entry : terms)
    text += (text.empty() ? "" : "\n") + render_term(*entry, course, terminal);
  return text;
}

std::string render_goals_named(const std::string& id, const Course& course,
                               const Terminal& terminal) {
  std::string text;
  for (const LabSpec& lab : course.labs) {
    for (const GoalSpec& goal : lab.exercise ? lab.exercise->goals : std::vector<GoalSpec>{}) {
      if (goal.id != id) continue;
      text += terminal.wrap("",
                            fmt::format("A goal of {}: {} must be {} {}.", lab.id, goal.text,
                                        goal.at_most ? "at most" : "at least",
                                        goal.at_most.value_or(goal.at_least.value_or(0))),
                            2);
    }
  }
  return text;
}

[[noreturn]] void refuse_word(const std::string& word, const Glossary& glossary,
                              const Course& course) {
  std::vector<std::string> near;
  for (const Term* entry : glossary.containing(word)) near.push_back("'" + entry->term + "'");
  near.resize(std::min<std::size_t>(near.size(), 12));
  std::vector<std::string> known;
  for (const LabSpec& lab : course.labs) {
    known.push_back(lab.id);
    known.insert(known.end(), lab.topics.begin(), lab.topics.end());
  }
  for (const Term& entry : glossary.terms()) known.push_back(entry.term);
  throw UsageError("there is no lab, topic or word '{}'; {}", word,
                   near.empty()
                       ? suggestion(word, known, "`gpulab explain glossary` lists the words")
                       : "the glossary has " + listed(near, "and"));
}

std::string explanation_of(const std::string& word, const Course& course,
                           const Terminal& terminal) {
  if (lowercase(word) == "findings") return render_finding_kinds(terminal);
  if (const LabSpec* const lab = course.find_lab(lowercase(word)))
    return render_lesson(*lab, course, terminal);

  const Glossary glossary(embedded_files());
  const std::vector<const Term*> terms =
      lowercase(word) == "glossary" ? glossary.containing("") : glossary.find(word);
  const LabSpec* const lab = course.find_topic(word);
  if (lab == nullptr && terms.empty()) {
    if (std::string goals = render_goals_named(lowercase(word), course, terminal); !goals.empty())
      return goals;
    refuse_word(word, glossary, course);
  }
  // The word comes last, where it stays in view.
  return (lab == nullptr ? ""
                         : render_lesson(*lab, course, terminal) + (terms.empty() ? "" : "\n")) +
         render_terms(terms, course, terminal);
}

Ending explain(const Arguments& arguments, Context& context) {
  const Terminal terminal = Terminal::of(stdout);
  const Course& course = *context.course;
  const std::string word = fmt::format("{}", fmt::join(arguments.values("LAB"), " "));
  if (arguments.has("--program")) {
    print_paged(program_of(course.lab_or_topic(word), arguments, course));
  } else if (!arguments.lab_params.empty()) {
    throw UsageError("--{} goes with --program, or with `gpulab run`",
                     arguments.lab_params.begin()->first);
  } else if (arguments.has("--source")) {
    print_paged(render_source(course.lab_or_topic(word).variant(arguments.value("--source")),
                              course.kernel_files, terminal));
  } else {
    print_paged(explanation_of(word, course, terminal));
  }
  return Ending::passed;
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "A lab's lesson, or the meaning of a word",
          .options = {{"LAB", "",
                       "A lab, a topic, a word in English, French or Polish, glossary, or findings",
                       Takes::many_values, true},
                      {"--source", "VARIANT", "Print that variant's kernel"},
                      {"--program", "VARIANT", "Print it as a whole program, which nvcc builds",
                       Takes::optional_value},
                      gpu_option()},
          .takes_lab_params = true,
          .run = explain};
}

}  // namespace gpulab::cli
