#include "cli/command.hpp"
#include "cli/context.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "os/files.hpp"

namespace gpulab::cli {
namespace {

Ending start(const Arguments& arguments, Context& context) {
  const LabSpec& lab = context.course->lab_with_exercise(arguments.value("LAB"));
  const std::string file = arguments.value("--output", lab.id + ".cu");
  if (!lowercase(file).ends_with(".cu")) throw UsageError("--output {} must end in .cu", file);
  if (std::error_code absent;
      !arguments.has("--force") && exists(std::filesystem::symlink_status(file, absent))) {
    throw UsageError("{} exists already; -o names another file, and --force replaces this one",
                     file);
  }
  write_file(file, lab.required_exercise().starter);
  say("Wrote {}. The task is at its top. When you have tried it:\n  gpulab check {}\n", file,
      shell_line({file}));
  return Ending::passed;
}

}  // namespace

Command start_command() {
  return {.name = "start",
          .summary = "Begin a lab's exercise: a file with a kernel to fill in",
          .options = {{.name = "LAB", .help = "A lab with an exercise", .required = true},
                      {.name = "--output",
                       .value_name = "FILE",
                       .help = "Where to write it (default LAB.cu)",
                       .short_name = "-o"},
                      {"--force", "", "Replace the file if it exists", Takes::nothing}},
          .run = start};
}

}  // namespace gpulab::cli
