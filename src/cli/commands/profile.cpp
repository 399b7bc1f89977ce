#include "terminal/views/profile.hpp"

#include "cli/device_choice.hpp"
#include "cli/executing.hpp"
#include "cli/running.hpp"
#include "compiler/whole_program.hpp"
#include "terminal/views/ladder.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

Ending profile(const Arguments& arguments, Context& context) {
  if (is_source_file(arguments.value("LAB"))) {
    Arguments as_exec = arguments;
    as_exec.options["FILE"] = arguments.values("LAB");
    as_exec.options["--profile"] = {""};
    return execute_program(as_exec, context);
  }
  const LabSpec& lab = context.course->lab(arguments.value("LAB"));
  require_variant(lab, arguments);
  const auto rows = plan_for_emulator(lab, selection(arguments));
  RunOptions options = run_options(arguments);
  options.by_line = true;
  const Output output(arguments);

  Worker& worker = open_emulator(arguments, context);
  Document document = start_document(arguments, worker.device());
  const bool finished = run_rows(rows, worker, options, document.results);
  if (!nothing_ran(document.results)) {
    output.print(device_heading(document.device));
    for (const Result& result : at_full_size(document.results)) {
      output.print(render_ladders({&result, 1}, document.device, output.terminal()));
      output.print(render_details(result, options, output.terminal()));
    }
  }
  return conclude(document, output, context, finished);
}

}  // namespace

Command profile_command() {
  return {.name = "profile",
          .summary = "A kernel's source with the emulator's counters beside each line",
          .options = with_trace_options(with_run_options(
              {{.name = "LAB", .help = "A lab, or a whole program's .cu file", .required = true},
               {"--variant", "VARIANT", "The lab's variant"}})),
          .takes_lab_params = true,
          .run = profile};
}

}  // namespace gpulab::cli
