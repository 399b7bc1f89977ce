#include "cli/device_choice.hpp"
#include "cli/output.hpp"
#include "cli/running.hpp"
#include "compiler/listing.hpp"
#include "compiler/user_file.hpp"
#include "labs/registry.hpp"
#include "runner/job.hpp"
#include "terminal/views/source_line.hpp"

namespace gpulab::cli {
namespace {

// The kernels that the variant launches, as `run` would compile them.
std::vector<Kernel> kernels_of_lab(const Arguments& arguments, const Context& context,
                                   const GpuSpec& gpu) {
  const LabSpec& spec = context.course->lab(arguments.value("LAB"));
  require_variant(spec, arguments);

  KernelLibrary library(gpu.compiler_arch(), context.course->kernel_files);
  std::vector<Kernel> kernels;
  for (const Row& row : plan(spec, selection(arguments), Scale::full)) {
    if (!row.objection.empty()) continue;
    if (spec.variant(row.variant).is_opencl()) {
      throw UsageError("{} is OpenCL C, which only its device compiles", row.variant);
    }
    if (const int least = spec.variant(row.variant).min_capability; gpu.capability < least) {
      throw UsageError("{} needs sm_{} or later, and the {} is {}; choose another with --gpu",
                       row.variant, least, gpu.name, gpu.arch());
    }
    const Job job = job_for(spec, row, labs::drivers().at(spec.id));
    for (const LaunchShape& launch : launches_of(job, gpu, library)) {
      if (std::ranges::count(kernels, launch.kernel.symbol, &Kernel::symbol) == 0) {
        kernels.push_back(launch.kernel);
      }
    }
  }
  return kernels;
}

void print_kernel(const Kernel& kernel, const Listing& listing, const Terminal& terminal) {
  const Resources& resources = kernel.resources();
  say("{} for {}\n{} registers a thread, {} B of static shared memory, {} B of stack, {} B "
      "spilled\n",
      terminal.paint(Style::bold, kernel.name), kernel.program->arch, resources.registers,
      resources.shared_bytes, resources.stack_bytes, resources.spill_bytes);

  std::string file;
  for (const auto& [source, code] : listing) {
    if (source.line != 0) {
      if (std::exchange(file, source.file) != source.file) {
        say("{}\n", terminal.paint(Style::dim, file));
      }
      say("{}\n", terminal.paint(Style::bold, quote_line(kernel.program->sources, source)));
    }
    for (const std::string& line : code) say("{:{}}{}\n", "", line.ends_with(':') ? 10 : 12, line);
  }
  say("\n");
}

Ending show_assembly(const Arguments& arguments, Context& context) {
  const GpuSpec gpu = target_gpu(arguments);
  const std::string subject = arguments.value("LAB");
  const bool is_file = subject.find_first_of("./") != std::string::npos;
  if (is_file && (arguments.has("--variant") || !arguments.lab_params.empty())) {
    throw UsageError("{} is a file, so it has no variants or parameters; use --kernel", subject);
  }
  if (!is_file && arguments.has("--kernel")) {
    throw UsageError("--kernel is for a file; choose a lab's kernel with --variant");
  }

  const auto kernels =
      is_file ? compile_user_file(subject, gpu.compiler_arch(), arguments.value("--kernel"))
              : kernels_of_lab(arguments, context, gpu);
  for (const Kernel& kernel : kernels) {
    print_kernel(kernel, arguments.has("--sass") ? sass_listing(kernel) : ptx_listing(kernel),
                 Terminal::of(stdout));
  }
  return Ending::passed;
}

}  // namespace

Command asm_command() {
  return {.name = "asm",
          .summary = "A kernel's PTX or machine code, beside its source",
          .options = {{.name = "LAB", .help = "A lab, or a .cu file of your own", .required = true},
                      {"--variant", "VARIANT", "The lab's variant"},
                      {"--kernel", "NAME", "Only this kernel of the file"},
                      {"--sass", "", "Show machine code instead of PTX", Takes::nothing},
                      gpu_option()},
          .takes_lab_params = true,
          .run = show_assembly};
}

}  // namespace gpulab::cli
