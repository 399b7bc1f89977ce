#include "cli/command.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "course/formats/lab_folder.hpp"
#include "os/files.hpp"
#include "teaching/new_lab.hpp"

namespace gpulab::cli {
namespace {

Ending write_new_lab(const Arguments& arguments, Context& /*context*/) {
  const std::filesystem::path folder =
      (std::filesystem::path(arguments.value("NAME")) / "").parent_path();
  const std::string id = lowercase(folder.filename().string());
  require_lab_id(id);
  const bool is_draft = arguments.has("--from");
  write_new_folder(folder, is_draft ? teaching::drafted_lab(id, arguments.value("--from"))
                                    : teaching::example_lab(id));

  say("Wrote the lab {}. {}\n  gpulab check {}\n", folder.string(),
      is_draft ? "It is a draft: correct the buffers and the launches in lab.json,\nwrite the "
                 "answer in reference.cpp, and then test it:"
               : "It works as it is. Test it after each change:",
      shell_line({folder}));
  return Ending::passed;
}

}  // namespace

Command new_command() {
  return {.name = "new",
          .summary = "For teachers: write a folder with a lab of your own",
          .options = {{.name = "NAME",
                       .help = "The folder, which also names the lab",
                       .required = true},
                      {"--from", "FILE", "Draft it from the kernels of this .cu file"}},
          .run = write_new_lab};
}

}  // namespace gpulab::cli
