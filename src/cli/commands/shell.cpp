#include "cli/shell/shell.hpp"

#include "cli/device_choice.hpp"
#include "cli/learner.hpp"
#include "cli/output.hpp"
#include "core/build_info.hpp"
#include "os/interrupt.hpp"

namespace gpulab::cli {
namespace {

// Nothing at the end of the input. A line that Ctrl-C drops is empty.
std::optional<std::string> next_line(const Shell& shell, Context& context) try {
  return context.input().read(shell.prompt(),
                              [&](const Words& words) { return shell.complete(words); });
} catch (const Interrupted&) {
  if (!is_interactive() || is_asked_to_end()) throw;
  return "";
}

// From a pipe, it ends like the first command that fails.
Ending run_shell(const Arguments& arguments, Context& context) {
  require_known_device(arguments);
  Settings settings;
  for (const std::string name : {"device", "gpu"}) {
    if (arguments.has("--" + name)) settings[name] = arguments.value("--" + name);
  }
  Shell shell(context, settings);
  if (is_interactive()) {
    say("gpulab {}. Type `next` to {} the course, or `help`. Tab completes.\n", build::version,
        known_progress().lab.empty() ? "begin" : "continue");
  }

  Ending first_failure = Ending::passed;
  while (!shell.has_ended()) {
    const auto line = next_line(shell, context);
    if (!line) break;
    if (line->starts_with('#')) continue;
    const Ending ending = reporting_errors([&] { return shell.execute(words_of(*line)); });
    if (ending == Ending::interrupted && (!is_interactive() || is_asked_to_end())) return ending;
    if (first_failure == Ending::passed && !is_interactive()) first_failure = ending;
  }
  return first_failure;
}

}  // namespace

Command shell_command() {
  return {.name = "shell",
          .summary = "An interactive shell: change a parameter, run, and see what changed",
          .options = {device_option(), gpu_option()},
          .run = run_shell};
}

}  // namespace gpulab::cli
