#include "cli/executing.hpp"

#include <unistd.h>
#include <cstring>

#include "cli/context.hpp"
#include "cli/device_choice.hpp"
#include "cli/learner.hpp"
#include "cli/output.hpp"
#include "cli/run_flags.hpp"
#include "cli/running.hpp"
#include "compiler/nvrtc.hpp"
#include "compiler/whole_program.hpp"
#include "core/text.hpp"
#include "os/user_folders.hpp"
#include "results/formats/csv.hpp"
#include "results/formats/json_writer.hpp"
#include "runtime/program_run.hpp"
#include "standin/libraries.hpp"
#include "terminal/layout/progress_bar.hpp"
#include "terminal/views/findings.hpp"
#include "terminal/views/ladder.hpp"
#include "terminal/views/profile.hpp"
#include "terminal/views/timeline.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

// Among the arguments of a program that is the course's, and so no part of a learner's report.
constexpr const char* example_mark = "example";

// Nothing where the emulator is to run it.
std::optional<DeviceInfo> chosen_gpu(const Arguments& arguments, Context& context) {
  if (arguments.has("--profile") || arguments.has("--fast")) {
    if (lowercase(arguments.value("--device")).starts_with("cuda")) {
      throw UsageError(
          "--profile and --fast are for the emulator, so they cannot go with --device cuda");
    }
    return std::nullopt;
  }
  const Worker* const worker = open_hardware(arguments, context);
  return worker != nullptr ? std::optional(worker->device()) : std::nullopt;
}

Process::Options process_options(const Arguments& arguments, const Output& output) {
  const std::filesystem::path first = arguments.values("FILE").front();
  Process::Options options{
      .reads_terminal = isatty(STDIN_FILENO) == 1,
      .shown_name = is_source_file(first) ? "./" + first.stem().string() : first.string()};
  // cuda:N counts among the devices that are visible already.
  if (const auto device = split(arguments.value("--device"), ':'); device.size() == 2) {
    const char* const visible = std::getenv("CUDA_VISIBLE_DEVICES");
    options.environment["CUDA_VISIBLE_DEVICES"] =
        visible == nullptr ? device[1] : split(visible, ',').at(std::stoul(device[1]));
  }
  if (output.takes_standard_output()) options.descriptors[STDOUT_FILENO] = STDERR_FILENO;
  return options;
}

Index count_findings(const Document& document, const ProgramRecord& program, Severity severity) {
  Index count = std::ranges::count(program.findings, severity, &Finding::severity);
  for (const Result& row : document.results)
    count += std::ranges::count(row.evidence.findings, severity, &Finding::severity);
  return count;
}

std::string render_verdict(const Document& document, const ProgramRecord& program,
                           const Arguments& arguments) {
  const Index errors = count_findings(document, program, Severity::error);
  const Index warnings = count_findings(document, program, Severity::warning);
  std::string text =
      program.exit_code ? fmt::format("The program exited with code {}.", *program.exit_code)
      : program.signal
          ? fmt::format("The program was ended by a signal ({}).", strsignal(*program.signal))
          : "The program was stopped.";
  text += errors + warnings == 0 ? (program.exit_code ? " Nothing was found wrong." : "")
                                 : fmt::format(" It has {} and {}.", counted(errors, "error"),
                                               counted(warnings, "warning"));
  if (document.device.measures_time())
    return text + " On a GPU only failed calls are found; --device emu finds the rest.";
  if (arguments.has("--fast"))
    return text + " With --fast, only bounds and calls were checked, and times leave out memory.";
  return text +
         " The GPU's times are estimates. If the program reads the host's clock, it measures the "
         "emulator.";
}

void print_summary(const Document& document, const ProgramRecord& program,
                   const Arguments& arguments) {
  const Terminal terminal = Terminal::of(stderr);
  say_aside("\n{}{}", device_heading(document.device),
            render_ladders(document.results, document.device, terminal));
  for (const Result& row : document.results) {
    if (!row.profile.lines.empty())
      say_aside("\n{} {}:{}", row.variant, to_string(row.params), render_profile(row, terminal));
  }
  for (const std::string& part :
       {render_timeline(program, !document.device.measures_time(), terminal),
        render_findings(program.findings, program.sources, terminal),
        terminal.wrap("", render_verdict(document, program, arguments), 0)}) {
    if (!part.empty()) say_aside("\n{}", part);
  }
}

runtime::ProgramRun run_program(const WholeProgram& program, const Document& document,
                                const Arguments& arguments, const Output& output) {
  constexpr int percent = 100;
  ProgressBar progress(percent);
  runtime::Settings settings{
      .command = {program.executable()},
      .process = process_options(arguments, output),
      .gpu = document.device.gpu,
      .timeout_seconds = run_options(arguments).timeout_seconds,
      .is_fast = arguments.has("--fast"),
      .keeps_lines = arguments.has("--profile"),
      .reads_counters = arguments.has("--counters"),
      .show_progress = [&](std::string_view kernel, double share) {
        kernel.empty() ? progress.hide()
                       : progress.show(static_cast<std::size_t>(percent * share), kernel);
      }};
  settings.command.insert(settings.command.end(), arguments.programs_own.begin(),
                          arguments.programs_own.end());
  SourceMap sources(program);
  runtime::ProgramRun run =
      (document.device.measures_time() ? runtime::run_on_gpu : runtime::run_on_emulator)(settings,
                                                                                         sources);
  run.record.sources = sources.sources();
  return run;
}

}  // namespace

Ending execute_example(const LabSpec& lab, const Arguments& arguments, Context& context) {
  if (!arguments.lab_params.empty() || arguments.has("--variant"))
    throw UsageError("{} runs one whole program, so it has no variants or parameters", lab.id);
  // A lasting place, so that its build is found again.
  const std::filesystem::path folder = std::filesystem::absolute(cache_folder()) / "examples";
  Arguments as_exec = arguments;
  as_exec.options["FILE"] = {folder / (lab.id + ".cu")};
  as_exec.options[example_mark] = {""};
  make_folder(folder);
  write_file(as_exec.value("FILE"), lab.example);
  remember(lab, [](progress::LabProgress& own) { own.run = true; });
  return execute_program(as_exec, context);
}

Ending execute_program(const Arguments& arguments, Context& context) {
  require_known_device(arguments);
  run_options(arguments);
  const Output output(arguments);
  const std::optional<DeviceInfo> gpu = chosen_gpu(arguments, context);
  if (!gpu && arguments.has("--counters")) say_aside("{}", counters_need_a_gpu);
  const DeviceInfo device =
      gpu ? *gpu
          : DeviceInfo{DeviceKind::emulator, gpu_model(emulator_choice(arguments).model), "none",
                       nvrtc::version()};
  const WholeProgram program({.files = arguments.values("FILE"),
                              .include_folders = arguments.values("-I"),
                              .definitions = arguments.values("-D"),
                              .libraries = arguments.values("-l"),
                              .nvcc_flags = arguments.values("--nvcc"),
                              .capability = device.gpu.capability,
                              .stand_in = gpu ? "" : standin_library()});
  if (!program.log().empty()) say_aside("{}\n\n", program.log());

  Document document = start_document(arguments, device);
  runtime::ProgramRun run = run_program(program, document, arguments, output);
  document.results = std::move(run.rows);
  document.program = run.record;
  print_summary(document, run.record, arguments);
  if (!document.results.empty()) context.documents.push_back(document);
  if (!arguments.has(example_mark)) remember(document);
  output.save_json(results_json(document));
  output.save_csv(results_csv(document));
  if (run.stop) std::rethrow_exception(run.stop);

  const bool has_failed =
      run.record.exit_code != 0 || count_findings(document, run.record, Severity::error) > 0 ||
      (arguments.has("--strict") && count_findings(document, run.record, Severity::warning) > 0);
  return has_failed ? Ending::failed : Ending::passed;
}

}  // namespace gpulab::cli
