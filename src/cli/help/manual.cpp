#include "cli/help/manual.hpp"

#include "cli/command.hpp"
#include "core/build_info.hpp"
#include "core/text.hpp"
#include "terminal/views/lab_help.hpp"

namespace gpulab::cli {
namespace {

std::string roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-") + "\n";
}

std::string entry(std::string_view term, std::string_view meaning) {
  return ".TP\n.B " + roff(trim(term)) + roff(meaning);
}

std::string commands() {
  std::string text = ".SH COMMANDS\n" + roff("Each also takes --labs FILE, a teacher's catalogue.");
  for (const Command& command : all_commands()) {
    text += ".SS " + roff(command.name) + roff(command.summary + ".");
    for (const Option& option : command.options)
      text += entry(option.name + " " + option.value_name, option.help);
  }
  return text;
}

std::string labs(const Course& course) {
  std::string text =
      ".SH LABS\n" + roff("A list (64,128) or a range (32:1024:x2) sweeps a parameter.");
  for (const LabSpec& lab : course.labs) {
    text += ".SS " + roff(lab.id) + roff(lab.summary + ".");
    for (const ParamSpec& param : lab.params) text += entry("--" + param.name, help_of(param));
  }
  return text;
}

std::string findings() {
  std::string text = ".SH FINDINGS\n";
  for (const FindingKindInfo& kind : finding_kinds) text += entry(kind.name, kind.meaning);
  return text;
}

}  // namespace

std::string manual_page(const Course& course) {
  return fmt::format(".TH GPULAB 1 \"\" \"gpulab {}\"\n", build::version) +
         ".SH NAME\ngpulab \\- learn GPU programming by experiment\n"
         ".SH SYNOPSIS\n.B gpulab\n[COMMAND] [OPTION]...\n.SH DESCRIPTION\n" +
         roff(
             "Each lab has several variants of a CUDA kernel, which gpulab checks against the CPU, "
             "times and "
             "explains. With no GPU they run on an emulator. With no command, it opens its "
             "shell.") +
         commands() + labs(course) + findings() + ".SH EXIT STATUS\n" +
         entry("0", "All that ran passed.") +
         entry("1", "A wrong result, a finding, or a file that does not compile.") +
         entry("2", "Bad usage or input.") + entry("3", "This machine cannot do it.") +
         entry("130", "Interrupted.") + ".SH ENVIRONMENT\n" +
         entry("CUDA_HOME", "The CUDA toolkit to use.") + entry("NO_COLOR", "Turns colour off.") +
         entry("XDG_CACHE_HOME", "Holds compiled kernels, under gpulab.") +
         entry("XDG_STATE_HOME",
               "Holds your progress, your latest results and the shell's history, under gpulab.");
}

}  // namespace gpulab::cli
