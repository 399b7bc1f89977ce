#include "cli/device_choice.hpp"
#include "cli/output.hpp"
#include "cli/pager.hpp"
#include "cli/running.hpp"
#include "compiler/amd_listing.hpp"
#include "compiler/user_file.hpp"
#include "core/text.hpp"
#include "labs/registry.hpp"
#include "runner/job.hpp"
#include "terminal/views/listings.hpp"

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
    const Job job = job_for(spec, row, labs::drivers());
    for (const LaunchShape& launch : launches_of(job, gpu, library)) {
      if (std::ranges::count(kernels, launch.kernel.symbol, &Kernel::symbol) == 0) {
        kernels.push_back(launch.kernel);
      }
    }
  }
  return kernels;
}

std::string heading_of(const Kernel& kernel, const Terminal& terminal) {
  const Resources& resources = kernel.resources();
  return fmt::format(
      "{} for {}\n{} registers per thread, {} B of static shared memory, {} B of stack, {} B "
      "spilled\n",
      terminal.paint(Style::bold, kernel.name), kernel.program->arch, resources.registers,
      resources.shared_bytes, resources.stack_bytes, resources.spill_bytes);
}

std::string heading_of(const Kernel& kernel, const std::string& target, const AmdListing& amd,
                       const Terminal& terminal) {
  return fmt::format(
      "{} for {}, in wavefronts of {}\n{} VGPRs, {} SGPRs, {} B of LDS, {} B of scratch; occupancy "
      "{} wavefronts a SIMD\n",
      terminal.paint(Style::bold, kernel.name), target, amd.wavefront_size, amd.vector_registers,
      amd.scalar_registers, amd.lds_bytes, amd.scratch_bytes, amd.wavefronts_per_simd);
}

std::string amd_target(const Arguments& arguments) {
  std::string target = lowercase(arguments.value("--amd"));
  if (target.empty()) return std::string(default_amd_target);
  if (!target.starts_with("gfx") ||
      !std::ranges::all_of(target, [](unsigned char letter) { return std::isalnum(letter) != 0; }))
    throw UsageError("--amd {} is not an AMD architecture; examples are gfx90a and gfx1030",
                     target);
  return target;
}

std::string render_kernel(const Kernel& kernel, const Arguments& arguments,
                          const Terminal& terminal) {
  const Sources& sources = kernel.program->sources;
  const std::string target = amd_target(arguments);
  if (arguments.has("--side-by-side")) {
    const AmdListing amd = amd_listing(kernel, target);
    return fmt::format(
        "{}{}\n{}\n", heading_of(kernel, terminal), heading_of(kernel, target, amd, terminal),
        render_side_by_side(
            {{"PTX", ptx_listing(kernel)}, {"SASS", sass_listing(kernel)}, {"AMD", amd.listing}},
            sources, terminal));
  }
  if (arguments.has("--amd")) {
    const AmdListing amd = amd_listing(kernel, target);
    return fmt::format("{}{}\n", heading_of(kernel, target, amd, terminal),
                       render_listing(amd.listing, sources, terminal));
  }
  return fmt::format(
      "{}{}\n", heading_of(kernel, terminal),
      render_listing(arguments.has("--sass") ? sass_listing(kernel) : ptx_listing(kernel), sources,
                     terminal));
}

Ending show_assembly(const Arguments& arguments, Context& context) {
  if (arguments.has("--amd") && arguments.has("--sass"))
    throw UsageError("--amd cannot go with --sass; --side-by-side shows both");
  amd_target(arguments);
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
  std::string text;
  for (const Kernel& kernel : kernels)
    text += render_kernel(kernel, arguments, Terminal::of(stdout));
  print_paged(text);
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
                      {"--amd", "gfxNNN", "Show AMD's machine code (default gfx90a)",
                       Takes::optional_value},
                      {"--side-by-side", "", "Show PTX, SASS and AMD's code in three columns",
                       Takes::nothing},
                      gpu_option()},
          .takes_lab_params = true,
          .run = show_assembly};
}

}  // namespace gpulab::cli
