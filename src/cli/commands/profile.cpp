#include "terminal/views/profile.hpp"

#include "cli/device_choice.hpp"
#include "cli/executing.hpp"
#include "cli/running.hpp"
#include "compiler/whole_program.hpp"
#include "terminal/views/ladder.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

// The card runs the rows at their full size. False if it was interrupted.
bool add_cards_view(const LabSpec& lab, const Arguments& arguments, Worker& gpu, RunOptions options,
                    std::vector<Result>& results) {
  options.once = options.counters = true;
  std::vector<Result> on_card;
  const bool finished =
      run_rows(plan(lab.sized_for(gpu.device().gpu), selection(arguments), Scale::full), gpu,
               options, on_card);
  for (std::size_t k = 0; k < std::min(results.size(), on_card.size()); ++k) {
    Result& row = results[k];
    row.hardware_counters = on_card[k].hardware_counters;
    row.profile.samples = on_card[k].profile.samples;
    const auto& notes = on_card[k].remarks.notes;
    if (!row.hardware_counters && !notes.empty()) row.remarks.notes.push_back(notes.back());
    if (row.hardware_counters)
      row.remarks.notes.push_back(
          fmt::format("the samples and the card's own counters are from the {}, at {}",
                      gpu.device().gpu.name, to_string(on_card[k].problem())));
    for (std::size_t n = 0;
         n < row.code.kernels.size() && row.code.kernels.size() == on_card[k].code.kernels.size();
         ++n)
      row.code.kernels[n].occupancy.achieved = on_card[k].code.kernels[n].occupancy.achieved;
  }
  return finished;
}

Ending profile(const Arguments& arguments, Context& context) {
  if (is_source_file(arguments.value("LAB"))) {
    Arguments as_exec = arguments;
    as_exec.options["FILE"] = arguments.values("LAB");
    as_exec.options["--profile"] = {""};
    return execute_program(as_exec, context);
  }
  const LabSpec& lab = context.course->lab(arguments.value("LAB"));
  require_variant(lab, arguments);
  const auto rows = plan_for_emulator(lab.sized_for(gpu_model(emulator_choice(arguments).model)),
                                      selection(arguments));
  RunOptions options = run_options(arguments);
  options.by_line = true;
  const Output output(arguments);

  if (!arguments.has("--counters")) context.has_said_why_no_gpu = true;
  Worker* const gpu = options.trace ? nullptr : open_hardware(arguments, context);
  Worker& worker = context.open(emulator_choice(arguments));
  Document document = start_document(arguments, worker.device());
  const bool finished =
      run_rows(rows, worker, options, document.results) &&
      (gpu == nullptr || add_cards_view(lab, arguments, *gpu, options, document.results));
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
          .summary = "A kernel's source, with each line's share of the time and its counters",
          .options = with_trace_options(with_run_options(
              {{.name = "LAB", .help = "A lab, or a whole program's .cu file", .required = true},
               {"--variant", "VARIANT", "The lab's variant"}})),
          .takes_lab_params = true,
          .run = profile};
}

}  // namespace gpulab::cli
