#include "cli/command.hpp"
#include "cli/course_choice.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"
#include "teaching/hand_out.hpp"

namespace gpulab::cli {
namespace {

Ending pack(const Arguments& arguments, Context& /*context*/) {
  const std::string output = arguments.value("--output");
  const Files files =
      teaching::files_for_students(*choose_course({"--labs", arguments.value("COURSE")}));
  if (!is_archive(output)) {
    write_new_folder(output, files);
  } else if (!lowercase(output).ends_with(".zip")) {
    throw UsageError("--output {} must end in .zip, or name a folder", output);
  } else {
    require_distinct(output, arguments.value("COURSE"));
    require_new(output, arguments);
    write_file(output, zipped(files));
  }
  say("Wrote {}, without solution.cu:\n", output);
  for (const auto& [name, text] : files) {
    const bool is_variant = name.ends_with(".cu") && name.find("starter") == std::string::npos &&
                            !name.ends_with("example.cu");
    say("  {}{}\n", on_one_line(name),
        is_variant ? R"(  (a variant; "private": true keeps it back))" : "");
  }
  say("Students begin with:\n  gpulab list --labs {}\n",
      shell_line({std::filesystem::path(output).filename()}));
  return Ending::passed;
}

}  // namespace

Command pack_command() {
  return {.name = "pack",
          .summary = "For teachers: copy a course for students, without its solutions",
          .options = {{.name = "COURSE",
                       .help = "A lab's folder, a folder of labs, or a catalogue",
                       .required = true},
                      {.name = "--output",
                       .value_name = "FILE",
                       .help = "A .zip file, or a new folder",
                       .required = true,
                       .short_name = "-o"},
                      {"--force", "", "Replace the .zip file if it exists", Takes::nothing}},
          .run = pack};
}

}  // namespace gpulab::cli
