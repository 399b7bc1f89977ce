#include "cli/command.hpp"
#include "cli/context.hpp"
#include "cli/learner.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "course/header.hpp"
#include "os/files.hpp"
#include "progress/notebook.hpp"
#include "report/composer.hpp"
#include "report/notes.hpp"
#include "results/formats/json_reader.hpp"

namespace gpulab::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* usual_title = "GPU lab report";
constexpr std::size_t largest_notes = std::size_t{4} << 20;

bool has_ending(const std::string& file, std::string_view ending) {
  return lowercase(file).ends_with(ending);
}

std::vector<Document> documents_in(const Words& files, const fs::path& output) {
  std::vector<Document> documents;
  for (const std::string& file : files) {
    require_distinct(output, file);
    documents.push_back(read_results(file));
  }
  return documents;
}

// The results of a whole program are kept under "exec".
std::string lab_meant_by(const std::string& word, const Course& course) {
  if (word == "exec" || word == "launch") return word;
  if (!has_ending(word, ".cu")) return course.lab(word).id;
  const std::string lab = read_header(read_source(word), word)["lab"];
  return lab.empty() ? "exec" : lab;
}

Ending write_draft(const Arguments& arguments, const Course& course) {
  const fs::path output = arguments.value("--output", "notes.md");
  if (!has_ending(output, ".md")) throw UsageError("--output {} must end in .md", output.string());
  if (std::error_code absent; exists(fs::symlink_status(output, absent)))
    throw UsageError("{} exists already; -o names another file", output.string());

  Words files;
  Words labs;
  for (const std::string& word : arguments.values("FILE")) {
    if (has_ending(word, ".json")) {
      files.push_back(word);
    } else {
      labs.push_back(lab_meant_by(word, course));
    }
  }
  if (labs.empty()) labs = {known_progress().lab};
  const std::vector<Document> documents =
      files.empty() ? progress::read_notebook(labs) : documents_in(files, output);
  if (documents.empty()) {
    throw UsageError("there are no results{} yet; `gpulab run` and `gpulab check` make some",
                     labs.front().empty() ? "" : " for " + listed(labs, "or"));
  }
  for (std::string& file : files) file = fs::proximate(file, fs::absolute(output).parent_path());
  write_file(output, report::draft_of_notes(documents, files, course,
                                            arguments.value("--title", usual_title),
                                            arguments.value("--author")));
  say("Wrote {}, about {}. For other labs or your own programs, name them after --draft.\nAnswer "
      "its questions in your own words, and then:\n  gpulab report {}\n",
      output.string(), files.empty() ? listed(labs, "and") : listed(files, "and"),
      shell_line({output}));
  return Ending::passed;
}

// With no file of results named, the notes draw on those that gpulab has kept.
report::Page page_of_notes(const std::string& file, Words results, const fs::path& output,
                           const Course& course) {
  require_distinct(output, file);
  const report::Notes notes(SourceText(read_source(file, largest_notes)).body(), file);
  std::ranges::copy(notes.results_files(), std::back_inserter(results));
  Words labs{"exec", "launch"};
  for (const LabSpec& lab : course.labs) labs.push_back(lab.id);
  std::erase_if(
      labs, [&](const std::string& id) { return !notes.mentions(id) && !notes.names_a_file(); });
  if (notes.unanswered() > 0)
    say_aside("{} has {} with no answer yet.\n", file, counted(notes.unanswered(), "question"));
  return notes.page(results.empty() ? progress::read_notebook(labs)
                                    : documents_in(results, output));
}

report::Page page_of(const Arguments& arguments, const fs::path& output, const Course& course) {
  Words results = arguments.values("FILE");
  if (results.empty())
    throw UsageError("name your notes or your results, or begin with `gpulab report --draft`");
  const auto notes = std::ranges::find_if(
      results, [](const std::string& file) { return has_ending(file, ".md"); });
  if (notes == results.end()) {
    return report::standard_report(documents_in(results, output), course,
                                   arguments.value("--title", usual_title),
                                   arguments.value("--author"), arguments.has("--sources"));
  }
  const std::string file = std::move(*notes);
  results.erase(notes);
  report::Page page = page_of_notes(file, results, output, course);
  if (arguments.has("--author"))
    page.blocks.emplace(page.blocks.begin(), report::Paragraph{arguments.value("--author")});
  if (arguments.has("--title"))
    page.blocks.emplace(page.blocks.begin(),
                        report::Heading{1, page.title = arguments.value("--title")});
  return page;
}

Ending write_report(const Arguments& arguments, Context& context) {
  if (arguments.has("--draft")) return write_draft(arguments, *context.course);
  const fs::path output = arguments.value("--output", "report.html");
  if (!has_ending(output, ".html") && !has_ending(output, ".md"))
    throw UsageError("--output {} must end in .html or .md", output.string());
  const report::Page page = page_of(arguments, output, *context.course);
  if (has_ending(output, ".html")) {
    write_file(output, to_html(page));
    say("Wrote {}. Open it in a browser, and print it there for a PDF.\n", output.string());
    return Ending::passed;
  }

  if (std::error_code absent;
      is_regular_file(output, absent) && report::Notes(read_file(output), output).has_directives())
    throw UsageError("{} holds notes, which this would replace; -o names another file",
                     output.string());
  const auto [text, charts] = to_markdown(page, output.stem());
  std::map<fs::path, std::string_view> files{{output, text}};
  for (const auto& [name, svg] : charts) files[output.parent_path() / name] = svg;
  require_writable(output);  // So that a bad folder is named by the file that was asked for.
  write_files(files);
  say("Wrote {}, with {} beside it.\n", output.string(), counted(std::ssize(charts), "SVG file"));
  return Ending::passed;
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .summary = "Make a lab report from your notes and your results",
      .options = {{"FILE", "",
                   "Your notes (.md), and any results that --json saved; with --draft, any labs, "
                   ".cu files or results",
                   Takes::many_values},
                  {"--draft", "", "Write notes.md, with questions to answer about your last lab",
                   Takes::nothing},
                  {.name = "--output",
                   .value_name = "FILE",
                   .help = "An .html page (default report.html), or .md with SVG files",
                   .short_name = "-o"},
                  {"--title", "TEXT", "Its title"},
                  {"--author", "NAME", "Its author"},
                  {"--sources", "", "Also list the source of the course's own kernels",
                   Takes::nothing}},
      .run = write_report};
}

}  // namespace gpulab::cli
