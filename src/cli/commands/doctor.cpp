#include <filesystem>

#include "baselines/cublas.hpp"
#include "baselines/cudnn.hpp"
#include "baselines/cusparse.hpp"
#include "cli/command.hpp"
#include "cli/context.hpp"
#include "cli/device_choice.hpp"
#include "cli/output.hpp"
#include "cli/self_test.hpp"
#include "compiler/amd_listing.hpp"
#include "compiler/nvrtc.hpp"
#include "compiler/toolkit.hpp"
#include "core/build_info.hpp"
#include "course/formats/course_files.hpp"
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

void require_pass(const Result& result) {
  if (!result.passed()) throw MachineError("{}", result.reason());
}

// Both routes are tried on the emulator, so that a GPU's troubles do not hide theirs.
std::string examine_nvrtc(Context& context) {
  context.course = std::make_shared<const Course>(load_course(embedded_files()));
  const Row row =
      plan(context.course->lab("vector-add"), selection_of("variant=naive n=100"), Scale::small)
          .front();
  require_pass(context.open(emulator_choice({})).run(row, {}, [] {}));
  return fmt::format("version {}; it compiled a lab's kernel, which passed", nvrtc::version());
}

std::string examine_nvcc(Context& context) {
  const std::string where = located(toolkit::find_nvcc());
  toolkit::require_working_nvcc();
  const TemporaryFolder folder;
  write_file(folder.path() / "doctor.cu", "__global__ void set(int* word) { *word = 1; }\n");
  require_pass(context.open(emulator_choice({}))
                   .launch({.file = folder.path() / "doctor.cu",
                            .grid = 1,
                            .block = 1,
                            .arguments = {"i32[1]=zeros"}},
                           {}, [] {}));
  return where + "; it compiled a kernel, which ran";
}

std::string examine_gpu(const Context& context) {
  const DeviceInfo device = Worker().open({.kind = DeviceKind::cuda}, context.course);
  return fmt::format("{}, driver for CUDA {}", describe(device.gpu), device.driver);
}

std::string examine_cublas() {
  baselines::load_cublas();
  return fmt::format("loads; CUB's baselines are built for {}", build::baseline_arch);
}

Ending diagnose(const Arguments& arguments, Context& context) {
  Context own;  // A teacher's course may lack the lab that is tried.
  const std::vector<Examination> examinations{
      {"NVRTC", "every lab", true, [&] { return examine_nvrtc(own); }},
      {"headers", "most labs", true, [] { return located(toolkit::find_headers()); }},
      {"nvcc", "files of your own", true, [&] { return examine_nvcc(own); }},
      {"nvdisasm", "asm --sass", false, [] { return located(toolkit::find_nvdisasm()); }},
      {"clang", "asm --amd", false, [] { return find_clang().string(); }},
      {"CUPTI", "--counters, and exec on a GPU", false,
       [] { return located(toolkit::find_library("libcupti.so")); }},
      {"cuBLAS", "the matrix baselines", false, examine_cublas},
      {"cuSPARSE", "the baseline of spmv", false,
       [] { return baselines::load_cusparse(), "loads"; }},
      {"cuDNN", "a baseline of softmax", false, [] { return baselines::load_cudnn(), "loads"; }},
      {"GPU", "measured times", false, [&] { return examine_gpu(context); },
       ". If you have an NVIDIA GPU, install its driver until `nvidia-smi` lists it, and start a "
       "container with --gpus all. If you have none, the emulator is used"},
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
  return arguments.has("--self-test") && ending == Ending::passed ? self_test(arguments, context)
                                                                  : ending;
}

}  // namespace

Command doctor_command() {
  return {
      .name = "doctor",
      .summary = "What is missing, and how to get it",
      .options =
          {{"--self-test", "",
            "Also check every lab on this GPU, and save the results in a file that you can send us",
            Takes::nothing},
           device_option()},
      .run = diagnose};
}

}  // namespace gpulab::cli
