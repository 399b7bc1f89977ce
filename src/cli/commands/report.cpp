#include "cli/command.hpp"
#include "cli/context.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "os/files.hpp"
#include "report/compose.hpp"
#include "results/formats/json_reader.hpp"

namespace gpulab::cli {
namespace {

Ending write_report(const Arguments& arguments, Context& context) {
  const std::filesystem::path output = arguments.value("--output", "report.html");
  const std::string format = lowercase(output.extension().string());
  if (format != ".html" && format != ".md")
    throw UsageError("--output {} must end in .html or .md", output.string());

  std::vector<Document> documents;
  for (const std::string& file : arguments.values("FILE")) {
    require_distinct(output, file);
    documents.push_back(read_results(file));
  }
  const report::Page page =
      report::compose(documents, *context.course, arguments.value("--title", "GPU lab report"),
                      arguments.value("--author"));
  if (format == ".html") {
    write_file(output, to_html(page));
    say("Wrote {}.\n", output.string());
    return Ending::passed;
  }

  const auto [text, charts] = to_markdown(page, output.stem());
  std::map<std::filesystem::path, std::string_view> files{{output, text}};
  for (const auto& [name, svg] : charts) files[output.parent_path() / name] = svg;
  require_writable(output);  // So that a bad folder is named by the file that was asked for.
  write_files(files);
  say("Wrote {}, with {} beside it.\n", output.string(), counted(std::ssize(charts), "SVG file"));
  return Ending::passed;
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .summary = "Make a lab report from saved results",
          .options = {{"FILE", "", "Results, as --json saved them", Takes::many_values, true},
                      {.name = "--output",
                       .value_name = "FILE",
                       .help = "An .html page (default report.html), or .md with SVG files",
                       .short_name = "-o"},
                      {"--title", "TEXT", "Its title"},
                      {"--author", "NAME", "Its author"}},
          .run = write_report};
}

}  // namespace gpulab::cli
