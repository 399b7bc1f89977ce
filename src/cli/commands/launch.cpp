#include <filesystem>

#include "cli/device_choice.hpp"
#include "cli/running.hpp"
#include "core/numbers.hpp"
#include "os/files.hpp"
#include "runner/argument_spec.hpp"
#include "terminal/layout/progress_bar.hpp"
#include "terminal/views/ladder.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

void require_not_an_input(const std::string& output, const UserLaunch& launch,
                          const std::vector<ArgumentSpec>& specs) {
  require_distinct(output, launch.file);
  for (const ArgumentSpec& spec : specs) require_distinct(output, spec.file());
}

UserLaunch read_launch(const Arguments& arguments) {
  UserLaunch launch{
      .file = arguments.value("FILE"),
      .kernel = arguments.value("--kernel"),
      .grid = parse_shape("--grid", arguments.value("--grid")),
      .block = parse_shape("--block", arguments.value("--block")),
      .shared_bytes = parse_integer("--shared", arguments.value("--shared", "0"), 0, 1 << 20),
      .arguments = arguments.values("--arg")};
  read_file(launch.file);  // To refuse it now, before a device is started.
  const std::vector<ArgumentSpec> specs(launch.arguments.begin(), launch.arguments.end());

  for (const std::string& save : arguments.values("--save")) {
    const auto equals = save.find('=');
    const double index = parse_number(save.substr(0, equals)).value_or(-1);
    const auto spec = index >= 0 && index < static_cast<double>(specs.size())
                          ? specs.begin() + static_cast<Index>(index)
                          : specs.end();
    if (equals == std::string::npos || spec == specs.end() || !spec->is_buffer()) {
      throw UsageError(
          "--save {} must be INDEX=FILE, where INDEX counts the --arg options from 0 and names a "
          "buffer",
          save);
    }
    const std::string& file = launch.saves[spec - specs.begin()] = save.substr(equals + 1);
    require_not_an_input(file, launch, specs);
    require_writable(file);
  }
  for (const char* flag : {"--json", "--csv"})
    require_not_an_input(arguments.value(flag), launch, specs);
  return launch;
}

Ending launch(const Arguments& arguments, Context& context) {
  const UserLaunch request = read_launch(arguments);
  RunOptions options = run_options(arguments);
  options.by_line = options.trace || arguments.has("--profile");
  const Output output(arguments);

  Worker& worker =
      options.by_line ? open_emulator(arguments, context) : open_device(arguments, context);
  Document document = start_document(arguments, worker.device());
  {
    ProgressBar progress(1);
    document.results = {worker.launch(request, options, [&] { progress.show(0, request.file); })};
  }
  const Result& result = document.results.front();
  if (!nothing_ran(document.results)) {
    const std::string& printed = result.evidence.output;
    output.print(
        printed + (printed.empty() ? "" : "\n") + device_heading(document.device) +
        render_ladders(at_full_size(document.results), document.device, output.terminal()));
    output.print(render_details(result, options, output.terminal()));
  }
  return conclude(document, output, context);
}

}  // namespace

Command launch_command() {
  return {
      .name = "launch",
      .summary = "Run any kernel of a .cu file, with no host code",
      .options = with_trace_options(with_run_options(
          {{.name = "FILE", .help = "An ordinary .cu file", .required = true},
           {"--kernel", "NAME", "As in the source; needed if the file has several"},
           {"--grid", "X[xY[xZ]]", "Blocks in the grid", Takes::value, true},
           {"--block", "X[xY[xZ]]", "Threads in a block", Takes::value, true},
           {"--shared", "BYTES", "Dynamic shared memory"},
           {"--arg", "SPEC",
            "One for each parameter: i32=1000, or f32[1024]=zeros|iota|random|NUMBER|@FILE",
            Takes::many_values},
           {"--save", "INDEX=FILE", "Write that argument's buffer afterwards, as raw values",
            Takes::many_values},
           {"--profile", "", "Show the emulator's counters beside each line", Takes::nothing}})),
      .run = launch};
}

}  // namespace gpulab::cli
