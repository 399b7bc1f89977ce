#include "cli/command.hpp"
#include "cli/context.hpp"
#include "cli/lab_help.hpp"
#include "compiler/kernel_library.hpp"
#include "core/embedded.hpp"
#include "report/markdown.hpp"

namespace gpulab::cli {
namespace {

void print_source(const VariantSpec& variant, const Terminal& terminal) {
  if (variant.baseline) {
    throw UsageError("{} has no kernel of ours to show; it calls {}", variant.id, variant.summary);
  }
  for (const std::string& file : kernel_files(variant.source)) {
    fmt::print("{}\n{}\n", terminal.paint(Style::bold, "// " + file), kernel_source(file));
  }
}

ExitCode explain(const Arguments& arguments, Context& context) {
  const LabSpec& lab = context.catalogue.lab_or_topic(arguments.value("LAB"));
  const Terminal terminal = Terminal::of(stdout);
  if (arguments.has("--source")) {
    print_source(lab.variant(arguments.value("--source")), terminal);
  } else {
    fmt::print("{}\n{}\n{}", render_markdown(embedded_file("lessons/" + lab.id + ".md"), terminal),
               render_variants(lab, terminal), render_params(lab, terminal));
    if (lab.exercise) fmt::print("\nTo write this kernel yourself: gpulab start {}\n", lab.id);
  }
  return ExitCode::ok;
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "A lab's lesson, variants and parameters",
          .options = {{.name = "LAB", .help = "A lab, or a topic", .required = true},
                      {"--source", "VARIANT", "Print that variant's kernel instead"}},
          .run = explain};
}

}  // namespace gpulab::cli
