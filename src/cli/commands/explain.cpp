#include "cli/command.hpp"
#include "cli/context.hpp"
#include "cli/output.hpp"
#include "compiler/kernel_library.hpp"
#include "core/text.hpp"
#include "terminal/layout/markdown.hpp"
#include "terminal/views/findings.hpp"
#include "terminal/views/lab_help.hpp"

namespace gpulab::cli {
namespace {

void print_source(const VariantSpec& variant, const Files& files, const Terminal& terminal) {
  if (variant.baseline) {
    throw UsageError("{} has no kernel of ours to show; it calls {}", variant.id, variant.summary);
  }
  for (const std::string& file : with_its_headers(files, variant.source)) {
    say("{}\n{}\n", terminal.paint(Style::bold, "// " + file), text_of(files, file));
  }
}

Ending explain(const Arguments& arguments, Context& context) {
  const Terminal terminal = Terminal::of(stdout);
  if (lowercase(arguments.value("LAB")) == "findings") {
    say("{}", render_finding_kinds(terminal));
    return Ending::passed;
  }

  const LabSpec& lab = context.course->lab_or_topic(arguments.value("LAB"));
  if (arguments.has("--source")) {
    print_source(lab.variant(arguments.value("--source")), context.course->kernel_files, terminal);
  } else {
    say("{}\n{}\n{}", render_markdown(lab.lesson, terminal), render_variants(lab, terminal),
        render_params(lab, terminal));
    if (lab.exercise)
      say("\nTo write this kernel yourself: gpulab start {}{}\n", lab.id,
          arguments.has("--labs") ? " " + shell_line({"--labs", arguments.value("--labs")}) : "");
  }
  return Ending::passed;
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "A lab's lesson, variants and parameters",
          .options = {{.name = "LAB", .help = "A lab, a topic, or findings", .required = true},
                      {"--source", "VARIANT", "Print that variant's kernel instead"}},
          .run = explain};
}

}  // namespace gpulab::cli
