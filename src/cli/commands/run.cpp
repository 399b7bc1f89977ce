#include "cli/device_choice.hpp"
#include "cli/executing.hpp"
#include "cli/learner.hpp"
#include "cli/running.hpp"
#include "compiler/whole_program.hpp"
#include "core/text.hpp"
#include "terminal/drawings/sweep_charts.hpp"
#include "terminal/views/ladder.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

using Plans = std::vector<std::vector<Row>>;  // One for each lab.

Plans plans_for(const Arguments& arguments, const Course& course) {
  if (const std::string file = arguments.value("LAB"); is_source_file(file)) {
    throw UsageError("`run` takes a lab; to run a program of your own, use `gpulab exec {}`",
                     shell_line({file}));
  }
  const Selection chosen = selection(arguments);
  if (lowercase(arguments.value("LAB")) != "all") {
    return {plan(course.lab(arguments.value("LAB")), chosen, Scale::full)};
  }
  if (!chosen.variants.empty() || !chosen.params.empty()) {
    throw UsageError("`run all` runs every lab at its defaults; name one lab to use --{}",
                     chosen.params.empty() ? "variant" : chosen.params.begin()->first);
  }
  Plans plans;
  for (const LabSpec& lab : course.labs) {
    if (!lab.variants.empty()) plans.push_back(plan(lab, chosen, Scale::full));
  }
  if (plans.empty()) throw UsageError("no lab of this course has kernels of its own to run");
  return plans;
}

// A lab's default lists make part of its ladder, and need no chart.
bool asks_for_sweep(const Arguments& arguments, const LabSpec& lab) {
  return std::ranges::any_of(arguments.lab_params, [&](const auto& given) {
    return !lab.param(given.first)->is_optional() &&
           given.second.find_first_of(",:") != std::string::npos;
  });
}

Ending run_labs(const Arguments& arguments, Context& context) {
  const LabSpec* const named = context.course->find_lab(lowercase(arguments.value("LAB")));
  if (named != nullptr && !named->example.empty())
    return execute_example(*named, arguments, context);

  // Bad input is refused before a device is started.
  const Plans plans = plans_for(arguments, *context.course);
  RunOptions options = run_options(arguments);
  const Output output(arguments);

  Worker& worker = open_device(arguments, context);
  Document document = start_document(arguments, worker.device());
  std::string heading = device_heading(document.device);
  const bool is_cpu = !document.device.is_gpu || !document.device.measures_time();
  for (const std::vector<Row>& as_for_any_card : plans) {
    const LabSpec lab =
        context.course->lab(as_for_any_card.front().lab).sized_for(document.device.gpu);
    const auto rows = is_cpu ? plan_for_emulator(lab, selection(arguments))
                             : plan(lab, selection(arguments), Scale::full);
    options.counters = arguments.has("--counters") || (lab.reads_counters && !options.once);
    const std::size_t first = document.results.size();
    const bool finished = run_rows(rows, worker, options, document.results);
    const auto results = at_full_size(std::span(document.results).subspan(first));
    if (!nothing_ran(results)) {
      if (named != nullptr) remember(lab, [](progress::LabProgress& own) { own.run = true; });
      output.print(std::exchange(heading, "") +
                   render_ladders(results, document.device, output.terminal()));
      if (asks_for_sweep(arguments, lab)) output.print(render_sweeps(results, output.terminal()));
    } else if (plans.size() > 1 && finished) {
      output.print(std::exchange(heading, "") +
                   render_skipped_lab(results.front(), output.terminal()));
    }
    if (!finished) return conclude(document, output, context, false);
  }
  return conclude(document, output, context);
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .summary = "Check and measure every variant of a lab",
          .options = with_run_options(
              {{.name = "LAB", .help = "A lab, or all", .required = true},
               {"--variant", "A,B", "Only these variants"},
               {"--no-counts", "",
                "On a GPU, leave out the emulator's counters, for a quicker sweep", Takes::nothing},
               {"--other-orders", "", "On the emulator, also check with the blocks in other orders",
                Takes::nothing}}),
          .takes_lab_params = true,
          .run = run_labs};
}

}  // namespace gpulab::cli
