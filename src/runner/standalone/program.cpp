#include "runner/standalone/program.hpp"

#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "runner/standalone/call_writer.hpp"

namespace gpulab {
namespace {

using standalone::Lines;

// Each header of the course stands once, in the place of its first #include.
std::string with_headers_inside(const std::string& file, const Files& files,
                                std::set<std::string>& done) {
  if (!done.insert(file).second) return "";
  constexpr std::string_view opening = "#include \"";
  std::string text;
  for (const std::string& line : lines_of(trim(text_of(files, file)))) {
    const std::string header =
        line.starts_with(opening)
            ? (std::filesystem::path(file).parent_path() / split(line, '"')[1]).lexically_normal()
            : "";
    if (files.contains(header)) {
      text += "\n" + with_headers_inside(header, files, done);
    } else if (line != "#pragma once" && !line.starts_with("// gpulab:")) {
      text += line + "\n";
    }
  }
  return text + "\n";
}

std::string section(std::string_view comment, const Lines& lines) {
  std::string text = fmt::format("  // {}\n", comment);
  for (const std::string& line : lines) text += "  " + line + "\n";
  return lines.empty() ? "" : text + "\n";
}

std::string without_double_gaps(std::string text) {
  while (text.find("\n\n\n") != std::string::npos) text = replace_all(text, "\n\n\n", "\n\n");
  return replace_all(text, "\n\n}", "\n}");
}

}  // namespace

std::string standalone_program(const LabSpec& lab, const Row& row, const Drivers& drivers,
                               const Files& kernel_files, const GpuSpec& gpu) {
  const VariantSpec& spec = lab.variant(row.variant);
  if (spec.baseline || spec.runs_on_cpu || spec.is_opencl())
    throw UsageError("{} has no CUDA kernel of its own to put in a program: it is {}", spec.id,
                     spec.summary);
  if (gpu.capability < spec.min_capability)
    throw UsageError("{} needs sm_{} or later; choose such a GPU with --gpu", spec.id,
                     spec.min_capability);

  KernelLibrary library(gpu.compiler_arch(), kernel_files);
  const Job job = job_for(lab, row, drivers);
  Lab problem(job.blank.problem());
  job.driver(problem);
  Variant variant(row.params, job.source, gpu, library);
  job.describe(problem, variant);

  std::vector<BufferSpec*> buffers;
  for (Scope* scope : std::initializer_list<Scope*>{&problem, &variant}) {
    for (BufferSpec& buffer : scope->buffers()) buffers.push_back(&buffer);
  }
  standalone::Arrays arrays(buffers);
  standalone::CallWriter writer(arrays);
  for (const Step& step : variant.steps()) writer.write(step);

  std::set<std::string> done;
  std::string kernels;
  for (const Kernel& kernel : writer.kernels())
    kernels += with_headers_inside(kernel.program->main_file, kernel_files, done);
  // A teacher's file may have a main() of its own.
  if (kernels.find("main(") != std::string::npos)
    kernels = "#define main main_of_the_file\n" + kernels + "#undef main\n";

  std::string flags;
  if (spec.min_capability > 75 || writer.makes_tensor_maps() ||
      kernels.find("mma.sync") != std::string::npos)
    flags += fmt::format(" -gencode=arch=compute_{0},code=sm_{0}", gpu.compiler_arch().substr(3));
  if (lab.folder.empty() && kernels.find("<<<") != std::string::npos) flags += " -rdc=true";
  if (writer.makes_tensor_maps())
    kernels += text_of(embedded_files(), "src/kernels/support/tensor_map.cuh") + "\n";

  Lines calls = writer.calls();
  if (std::ranges::any_of(calls, [](const std::string& line) {
        return line.find("std::vector") != std::string::npos;
      }))
    kernels += "#include <vector>\n";
  calls.insert(calls.end(), {"CHECK(cudaGetLastError());", "CHECK(cudaDeviceSynchronize());"});
  Lines release = writer.release();
  std::ranges::copy(arrays.release(), std::back_inserter(release));
  return without_double_gaps(fmt::format(
      "// The variant {1} of gpulab's lab {0}, at {2}.\n"
      "// Its launches were chosen for that size on the {3}; gpulab's flags choose others.\n//\n"
      "//   nvcc{4} {0}.cu -o {0} && ./{0}\n{5}\n{6}\n{7}\nint main() {{\n{8}{9}{10}{11}{12}}}\n",
      lab.id, spec.id, to_string(row.params), gpu.name, flags,
      spec.emulable ? fmt::format("//   gpulab exec {}.cu    (with no GPU)\n", lab.id) : "",
      kernels, text_of(embedded_files(), "src/kernels/support/program.cuh"),
      section("Make the data on the host.", arrays.inputs()),
      section("Allocate device memory, and copy the inputs to it.", arrays.to_device()),
      section("Launch, and wait for the GPU.", calls),
      section("Get the results.", arrays.results()), section("Free everything.", release)));
}

}  // namespace gpulab
