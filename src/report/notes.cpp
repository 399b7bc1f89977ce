#include "report/notes.hpp"

#include <filesystem>

#include "core/error.hpp"
#include "core/groups.hpp"
#include "core/text.hpp"
#include "report/composer.hpp"
#include "report/prose.hpp"

namespace gpulab::report {
namespace {

const std::vector<std::string> directive_names{
    "results", "table", "chart", "attempts", "profile", "source", "findings", "program", "machine"};
constexpr std::string_view placeholder = "*Write your answer here.*";

bool is_chosen_by(const std::string& word, const Entry& entry) {
  if (word == "mine" || word == "built-in") return entry.is_own() == (word == "mine");
  if (word.starts_with('#')) return entry.is_own() && word == fmt::format("#{}", entry.attempt);
  return word == entry.row.lab || word == entry.variant || word == entry.file ||
         word == std::filesystem::path(entry.file).filename() ||
         std::ranges::any_of(entry.row.params,
                             [&](const Param& param) { return word == to_string(Params{param}); });
}

// A file's name may have spaces in it.
Entries chosen_by(const std::string& operands, Entries entries) {
  std::vector<std::string> words = split(operands, ' ');
  if (std::ranges::count(entries, operands, &Entry::file) > 0) words = {operands};
  for (const std::string& word : words) {
    if (word.empty()) continue;
    std::erase_if(entries, [&](const Entry& entry) { return !is_chosen_by(word, entry); });
    if (entries.empty())
      throw UsageError(
          "there are no results for '{}'. If you name any JSON file, only those files are used",
          word);
  }
  return entries;
}

// The last attempt at each file, unless only variants of the course were chosen.
Entries latest_code(const Entries& entries, const std::string& operands) {
  Entries latest;
  for (const Entries& attempts :
       grouped_by(one_for_each_attempt(entries, Prefer::profile), &Entry::file)) {
    const auto last = std::ranges::max(
        attempts, {}, [](const Entry& each) { return std::pair(each.is_latest, each.attempt); });
    std::ranges::copy_if(attempts, std::back_inserter(latest),
                         [&](const Entry& each) { return each.attempt == last.attempt; });
  }
  if (!latest.empty()) return latest;
  const std::vector<std::string> words = split(operands, ' ');
  std::ranges::copy_if(entries, std::back_inserter(latest), [&](const Entry& each) {
    return std::ranges::count(words, each.variant) + std::ranges::count(words, "built-in") > 0;
  });
  return latest;
}

void place_for_lab(const Notes::Directive& directive, const Entries& entries, Composer& composer) {
  const std::string& name = directive.name;
  if (name == "table" || name == "chart")
    return composer.add_runs(entries,
                             name == "table" ? Composer::Show::tables : Composer::Show::charts);
  if (name == "attempts") return composer.add_attempts(entries);
  std::set<Sources> listed;
  for (const Entry& entry :
       name == "findings" ? entries : latest_code(entries, directive.operands)) {
    if (name == "findings") composer.add_findings(entry);
    if (name == "profile") composer.add_profile(entry);
    if (name == "source" && listed.insert(entry.row.code.sources).second)
      composer.add_source(entry);
  }
}

void place(const Notes::Directive& directive, std::span<const Document> documents,
           const Entries& all, Composer& composer) {
  if (directive.name == "machine") return composer.add_machines(documents);
  if (directive.name == "program") {
    for (const Document& each : documents | std::views::reverse) {
      if (each.program && each.command.find(directive.operands) != std::string::npos)
        return composer.add_program(each, *each.program);
    }
    return;
  }
  for (const Entries& entries : grouped_by(chosen_by(directive.operands, all),
                                           [](const Entry& each) { return each.row.lab; }))
    place_for_lab(directive, entries, composer);
}

std::string_view source_of_results(const std::string& directive) {
  if (directive == "profile") return "run `gpulab profile FILE` on the latest version of your file";
  if (directive == "program") return "it needs `gpulab exec`";
  if (directive == "findings") return "nothing was found, so remove the line";
  if (directive == "chart") return "it needs a row that passed and has a time";
  return "it needs `gpulab check` of your file, or the name of a variant";
}

std::string question(std::string_view text) {
  return fmt::format("**{}**\n\n{}\n\n", text, placeholder);
}

std::string draft_for_lab(const Entries& entries, const Course& course) {
  const std::string& id = entries.front().row.lab;
  const LabSpec* const lab = course.find_lab(id);
  std::string text = fmt::format("## {}\n\n", lab != nullptr ? lab->title : "My program");
  if (lab != nullptr) text += question(lab->opening_question());
  const auto has = [&](bool is_own, const auto& holds) {
    return std::ranges::any_of(entries, [&](const Entry& each) {
      return each.is_own() == is_own && std::invoke(holds, each.row);
    });
  };
  if (has(false, &Result::has_speed)) {
    text +=
        fmt::format("### The experiment\n\n@table {0} built-in\n\n@chart {0} built-in\n\n", id) +
        question("Which variant is the fastest, and which column of the table explains why?");
  }
  const Entries own = latest_code(entries, "");
  if (!own.empty()) {
    text += fmt::format("### My code\n\n@source {}\n\n", id);
    if (id == "exec")
      text +=
          "@program\n\n" +
          question(
              "What does the program print (paste it here), and how do you know that it is right?");
    if (std::ranges::any_of(own, [](const Entry& each) { return !each.row.profile.lines.empty(); }))
      text += fmt::format("@profile {}\n\n", id) + question("Which line costs most, and why?");
    text += fmt::format("@attempts {}\n\n", id) +
            question("What did you change from attempt to attempt, and what did it do?");
  }
  return text;
}

}  // namespace

Notes::Notes(std::string_view markdown, std::string file) : file_(std::move(file)), parts_{""} {
  const Outline outline = outline_of(markdown);
  title_ = outline.title;
  for (int number = 0; const std::string& line : lines_of(markdown)) {
    const bool is_code = outline.code_lines.contains(++number);
    const std::string text(trim(line));
    unanswered_ += text == placeholder ? 1 : 0;
    const std::string name =
        text.starts_with('@') && !is_code ? lowercase(text.substr(1, text.find(' ') - 1)) : "";
    if (std::ranges::count(directive_names, name) > 0) {
      parts_.emplace_back(Directive{number, name, std::string(trim(text.substr(1 + name.size())))});
      parts_.emplace_back("");
    } else if (const std::string near = name.empty() ? "" : suggestion(name, directive_names, "");
               !near.empty()) {
      throw UsageError("{}:{}: there is no directive @{}; {} To keep it as text, write \\@", file_,
                       number, name, near);
    } else {
      std::get<std::string>(parts_.back()) += line + "\n";
    }
  }
}

std::vector<std::string> Notes::results_files() const {
  std::vector<std::string> files;
  for (const auto& part : parts_) {
    const auto* const directive = std::get_if<Directive>(&part);
    if (directive != nullptr && directive->name == "results")
      files.push_back(std::filesystem::path(file_).parent_path() / directive->operands);
  }
  return files;
}

bool Notes::names_a_file() const {
  return std::ranges::any_of(parts_, [](const auto& part) {
    const auto* const directive = std::get_if<Directive>(&part);
    return directive != nullptr && directive->operands.find(".cu") != std::string::npos;
  });
}

bool Notes::mentions(const std::string& word) const {
  return std::ranges::any_of(parts_, [&](const auto& part) {
    const auto* const directive = std::get_if<Directive>(&part);
    return directive != nullptr && (std::ranges::count(split(directive->operands, ' '), word) > 0 ||
                                    (word == "exec" && directive->name == "program"));
  });
}

Page Notes::page(std::span<const Document> documents) const {
  Page page{title_.empty() ? "GPU lab report" : title_};
  Composer composer(page);
  const Entries all = entries_of(documents);
  for (const auto& part : parts_) {
    if (const auto* const text = std::get_if<std::string>(&part)) {
      if (!trim(*text).empty()) composer.add(prose_of(*text));
      continue;
    }
    const auto& directive = std::get<Directive>(part);
    if (directive.name == "results") continue;
    try {
      const std::size_t before = page.blocks.size();
      if (documents.empty())
        throw UsageError("there are no results yet; `gpulab run` and `gpulab check` make some");
      place(directive, documents, all, composer);
      if (page.blocks.size() == before)
        throw UsageError("it has nothing to show; {}", source_of_results(directive.name));
    } catch (const UsageError& error) {
      throw UsageError("{}:{}: @{}: {}", file_, directive.line, directive.name, error.what());
    }
  }
  return page;
}

std::string draft_of_notes(std::span<const Document> documents,
                           const std::vector<std::string>& results_files, const Course& course,
                           const std::string& title, const std::string& author) {
  std::string text = fmt::format(R"(# {}

{}

<!--
This is Markdown: change all of it. Put code and formulas in backticks, as in `2*k`.
Run `gpulab report` on this file first, to see the tables that the questions are about.
A line that starts with @ places your results:
  @table  @chart  @attempts  @profile  @source  @findings  @program  @machine
The words after it choose rows: a lab, a variant, a file, #2 for an attempt, n=4096, mine or built-in.
-->

)",
                                 title, author.empty() ? "Your name" : author);
  for (const std::string& file : results_files) text += fmt::format("@results {}\n\n", file);
  for (const Entries& entries :
       grouped_by(entries_of(documents), [](const Entry& each) { return each.row.lab; }))
    text += draft_for_lab(entries, course);
  return text + "## Machine and method\n\n@machine\n";
}

}  // namespace gpulab::report
