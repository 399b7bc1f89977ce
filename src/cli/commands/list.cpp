#include <fmt/ranges.h>

#include "cli/context.hpp"
#include "cli/output.hpp"
#include "course/formats/listing.hpp"
#include "terminal/layout/table.hpp"

namespace gpulab::cli {
namespace {

Ending list(const Arguments& arguments, Context& context) {
  const Output output(arguments);
  Definitions entries;
  for (const LabSpec& lab : context.course->labs) {
    const std::string about =
        arguments.has("--topics") ? fmt::format("{}", fmt::join(lab.topics, ", ")) : lab.summary;
    entries.emplace_back(output.terminal().paint(Style::bold, lab.id),
                         about + (lab.exercise ? " [exercise]" : ""));
  }
  output.print(render_definitions(entries, output.terminal()));
  output.print(
      "\n`gpulab explain LAB` is the lesson, `gpulab run LAB` the experiment, and\n`gpulab start "
      "LAB` the exercise.\n");
  output.save_json(course_listing_json(*context.course));
  return Ending::passed;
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
