#include "terminal/views/profile.hpp"

#include "cli/device_choice.hpp"
#include "cli/executing.hpp"
#include "cli/running.hpp"
#include "compiler/whole_program.hpp"
#include "exercises/problems.hpp"
#include "terminal/views/ladder.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

void add_to(Result& row, const Result& on_card, const std::string& card) {
  row.hardware_counters = on_card.hardware_counters;
  row.profile.samples = on_card.profile.samples;
  for (const std::string& note : on_card.remarks.notes) {
    if (std::ranges::count(row.remarks.notes, note) == 0) row.remarks.notes.push_back(note);
  }
  if (row.hardware_counters || !row.profile.samples.empty())
    row.remarks.notes.push_back(
        fmt::format("the GPU is the {}, and it ran {}", card, to_string(on_card.problem())));
  if (row.code.kernels.size() != on_card.code.kernels.size()) return;
  for (std::size_t k = 0; k < row.code.kernels.size(); ++k)
    row.code.kernels[k].occupancy.achieved = on_card.code.kernels[k].occupancy.achieved;
}

// The card runs the rows at their full size. False if it was interrupted.
bool add_cards_view(const LabSpec& lab, const Arguments& arguments, const Context& context,
                    const GpuSpec& gpu, RunOptions options, std::vector<Result>& results) {
  options.once = true;
  const auto rows = plan(lab.sized_for(gpu), selection(arguments), Scale::full);
  for (std::size_t k = 0; k < std::min(results.size(), rows.size()); ++k) {
    // A process that has read counters gets no more samples from CUPTI, so each row has its own.
    Context fresh{.course = context.course};
    std::vector<Result> on_card;
    if (!run_rows({rows[k]}, open_device(arguments, fresh), options, on_card)) return false;
    add_to(results[k], on_card.front(), gpu.name);
  }
  return true;
}

void print_profiles(const Document& document, const RunOptions& options, const Output& output) {
  if (nothing_ran(document.results)) return;
  output.print(device_heading(document.device));
  for (const Result& result : at_full_size(document.results)) {
    output.print(render_ladders({&result, 1}, document.device, output.terminal()));
    output.print(render_details(result, options, output.terminal()));
  }
}

bool is_kernel_exercise(const std::string& file, const Course& course) {
  const LabSpec* const lab = course.find_lab(read_header(read_source(file), file)["lab"]);
  return lab != nullptr && lab->exercise && !lab->exercise->program;
}

// It runs where the goals are counted, and is estimated at the size of the lab's own variants.
Ending profile_exercise(const Arguments& arguments, Context& context) {
  const auto submission =
      exercises::read_submission(arguments.value("LAB"), *context.course, arguments.lab_params);
  const LabSpec& lab = context.course->lab(submission.lab);
  RunOptions options = run_options(arguments);
  options.by_line = true;
  const Output output(arguments);
  Worker& worker = context.open(emulator_choice(arguments));

  Row row{
      lab.id, learners_variant,
      submission.only.value_or(exercises::small_problem(lab, lab.required_exercise().goals_at))};
  if (!submission.only)
    row.full_params =
        lab.problem(exercises::ladder_of(lab.sized_for(worker.device().gpu)).front().params);
  Document document = start_document(arguments, worker.device());
  document.results = {worker.time(submission, row, options, [] {})};
  document.results.front().marking.file = submission.file;
  print_profiles(document, options, output);
  return conclude(document, output, context);
}

Ending profile(const Arguments& arguments, Context& context) {
  Arguments as_exec = arguments;
  as_exec.options["--profile"] = {""};
  if (is_source_file(arguments.value("LAB"))) {
    if (is_kernel_exercise(arguments.value("LAB"), *context.course))
      return profile_exercise(arguments, context);
    as_exec.options["FILE"] = arguments.values("LAB");
    return execute_program(as_exec, context);
  }
  const LabSpec& lab = context.course->lab(arguments.value("LAB"));
  if (!lab.example.empty()) return execute_example(lab, as_exec, context);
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
      (gpu == nullptr ||
       add_cards_view(lab, arguments, context, gpu->device().gpu, options, document.results));
  print_profiles(document, options, output);
  return conclude(document, output, context, finished);
}

}  // namespace

Command profile_command() {
  return {.name = "profile",
          .summary = "A kernel's source, with each line's share of the time and its counters",
          .options = with_trace_options(
              with_run_options({{.name = "LAB",
                                 .help = "A lab, your exercise file, or a whole program",
                                 .required = true},
                                {"--variant", "VARIANT", "The lab's variant"}})),
          .takes_lab_params = true,
          .run = profile};
}

}  // namespace gpulab::cli
