#include <fmt/ranges.h>

#include "cli/context.hpp"
#include "cli/output.hpp"
#include "report/json.hpp"
#include "report/table.hpp"

namespace gpulab::cli {
namespace {

ExitCode list(const Arguments& arguments, Context& context) {
  const Output output(arguments);
  std::vector<std::pair<std::string, std::string>> entries;
  for (const LabSpec& lab : context.catalogue.labs) {
    const std::string about =
        arguments.has("--topics") ? fmt::format("{}", fmt::join(lab.topics, ", ")) : lab.summary;
    entries.emplace_back(
        output.terminal().paint(Style::bold, lab.id),
        about + (lab.needs_gpu() ? " [needs a GPU]" : "") + (lab.exercise ? " [exercise]" : ""));
  }
  output.print(render_definitions(entries, output.terminal()));
  output.print(
      "\n`gpulab explain LAB` is the lesson, `gpulab run LAB` the experiment, and\n`gpulab start "
      "LAB` the exercise.\n");
  output.save_json(catalogue_json(context.catalogue));
  return ExitCode::ok;
}

}  // namespace

Command list_command() {
  return {
      .name = "list",
      .summary = "The labs, in teaching order",
      .options = {{"--topics", "", "Show what each lab teaches", Takes::nothing}, json_option()},
      .run = list};
}

}  // namespace gpulab::cli
