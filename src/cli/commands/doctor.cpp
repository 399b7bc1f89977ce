#include <filesystem>

#include "baselines/cublas.hpp"
#include "cli/command.hpp"
#include "cli/context.hpp"
#include "cli/output.hpp"
#include "compiler/kernel_library.hpp"
#include "compiler/nvrtc.hpp"
#include "compiler/toolkit.hpp"
#include "core/build_info.hpp"
#include "terminal/layout/table.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

struct Examination {
  std::string part;
  std::string needed_for;
  bool essential;
  // Says what it found, or throws an Error that says how to mend it.
  std::function<std::string()> examine;
  std::string advice;  // Where the error alone does not say enough.
};

std::string located(const std::optional<std::filesystem::path>& path) {
  if (!path) throw MachineError("not found; {}", toolkit::how_to_install);
  return *path;
}

std::string examine_nvrtc() {
  KernelLibrary::built_in("sm_75").get("vector-add/naive.cu", "add_naive");
  return "version " + nvrtc::version();
}

std::string examine_gpu(const Context& context) {
  const DeviceInfo device = Worker().open({.kind = DeviceKind::cuda}, context.course);
  return fmt::format("{}, driver for CUDA {}", describe(device.gpu), device.driver);
}

std::string examine_cublas() {
  baselines::load_cublas();
  return fmt::format("loads; CUB's baselines are built for sm_{}", build::baseline_arch);
}

Ending diagnose(const Arguments& /*arguments*/, Context& context) {
  const std::vector<Examination> examinations{
      {"NVRTC", "every lab", true, examine_nvrtc},
      {"headers", "most labs", true, [] { return located(toolkit::find_headers()); }},
      {"nvcc", "files of your own", false, [] { return located(toolkit::find_nvcc()); }},
      {"nvdisasm", "asm --sass", false, [] { return located(toolkit::find_nvdisasm()); }},
      {"cuBLAS", "the matrix baselines", false, examine_cublas},
      {"GPU", "measured times", false, [&] { return examine_gpu(context); },
       ". With an NVIDIA card, install its driver until `nvidia-smi` lists it, and start a "
       "container with --gpus all. With none, the emulator runs in its place"},
      {"OpenCL", "the opencl lab", false,
       [] { return describe(Worker().discover(DeviceKind::opencl).front()); }}};

  const Terminal terminal = Terminal::of(stdout);
  Definitions entries;
  Ending ending = Ending::passed;
  for (const auto& [part, needed_for, essential, examine, advice] : examinations) {
    try {
      entries.emplace_back(terminal.paint(Style::good, "ok       ") + part, examine());
    } catch (const Error& error) {
      if (essential) ending = Ending::beyond_this_machine;
      entries.emplace_back(
          terminal.paint(essential ? Style::bad : Style::notice, "missing  ") + part,
          fmt::format("needed for {}: {}{}", needed_for, error.what(), advice));
    }
  }
  say("{}", render_definitions(entries, terminal));
  return ending;
}

}  // namespace

Command doctor_command() {
  return {.name = "doctor", .summary = "What is missing, and how to get it", .run = diagnose};
}

}  // namespace gpulab::cli
