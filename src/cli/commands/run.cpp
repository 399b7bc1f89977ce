#include "cli/device_choice.hpp"
#include "cli/running.hpp"
#include "core/text.hpp"
#include "report/ladder.hpp"
#include "report/sweep_charts.hpp"

namespace gpulab::cli {
namespace {

using Plans = std::vector<std::vector<Row>>;  // One for each lab.

Plans plans_for(const Arguments& arguments, const Catalogue& catalogue, DeviceKind kind) {
  const Selection chosen = selection(arguments);
  if (lowercase(arguments.value("LAB")) != "all") {
    return {plan(catalogue.lab(arguments.value("LAB")), chosen, kind)};
  }
  if (!chosen.variants.empty() || !chosen.params.empty()) {
    throw UsageError("`run all` runs every lab at its defaults; name one lab to use --{}",
                     chosen.params.empty() ? "variant" : chosen.params.begin()->first);
  }
  Plans plans;
  for (const LabSpec& lab : catalogue.labs) plans.push_back(plan(lab, chosen, kind));
  return plans;
}

// A lab's default lists make part of its ladder, and need no chart.
bool asks_for_sweep(const Arguments& arguments) {
  return std::ranges::any_of(arguments.lab_params, [](const auto& given) {
    return given.first != "values" && given.second.find_first_of(",:") != std::string::npos;
  });
}

ExitCode run(const Arguments& arguments, Context& context) {
  plans_for(arguments, context.catalogue,
            DeviceKind::cuda);  // Bad input is refused before a device is started.
  const RunOptions options = run_options(arguments);
  const Output output(arguments);

  Worker& worker = open_device(arguments, context);
  Document document = start_document(arguments, worker.device());
  std::string heading = describe(document.device) + "\n";
  // A CPU gets the emulator's small sizes.
  const Plans plans =
      plans_for(arguments, context.catalogue,
                document.device.is_gpu ? document.device.kind : DeviceKind::emulator);
  for (const auto& rows : plans) {
    const std::size_t first = document.results.size();
    const bool finished = run_rows(rows, worker, options, document.results);
    const auto results = std::span(document.results).subspan(first);
    if (!nothing_ran(results)) {
      output.print(std::exchange(heading, "") +
                   render_ladders(results, document.device, output.terminal()));
      if (asks_for_sweep(arguments)) output.print(render_sweeps(results, output.terminal()));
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
          .options = with_run_options({{.name = "LAB", .help = "A lab, or all", .required = true},
                                       {"--variant", "A,B", "Only these variants"}}),
          .takes_lab_params = true,
          .run = run};
}

}  // namespace gpulab::cli
