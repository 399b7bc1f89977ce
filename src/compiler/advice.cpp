#include "compiler/advice.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gpulab {
namespace {

struct Cause {
  std::string_view sign, advice;
};

constexpr auto causes = std::to_array<Cause>({
    {"\"cudaMemLocation\"",
     "CUDA 13 changed cudaMemPrefetchAsync and cudaMemAdvise. In place of a device's number they "
     "take cudaMemLocation{cudaMemLocationTypeDevice, device}, or "
     "cudaMemLocation{cudaMemLocationTypeHost, 0} for the CPU. cudaMemPrefetchAsync also takes "
     "flags, 0, before the stream."},
    {"\"cudaDeviceProp\" has no member",
     "CUDA 13 removed some fields of cudaDeviceProp. Ask cudaDeviceGetAttribute instead: for "
     "cudaDevAttrClockRate in place of clockRate, cudaDevAttrMemoryClockRate in place of "
     "memoryClockRate, or cudaDevAttrGpuOverlap in place of deviceOverlap."},
    {"\"cudaThreadSynchronize\" is undefined",
     "CUDA 13 removed cudaThreadSynchronize. Call cudaDeviceSynchronize, which does the same."},
    {"\"cudaThreadExit\" is undefined",
     "CUDA 13 removed cudaThreadExit. Call cudaDeviceReset, which does the same."},
    {"texture is not a template",
     "CUDA 12 removed texture references. Use a texture object, made by cudaCreateTextureObject."},
    {"calling a __host__ function(\"cudaDeviceSynchronize\")",
     "Since CUDA 12, a kernel cannot wait for the kernels that it launched. Launch the rest of its "
     "work into cudaStreamTailLaunch."},
    {"expression must have integral or unscoped enum type",
     "If that line launches a kernel, it needs three signs on each side: kernel<<<grid, "
     "block>>>(...)."},
    {"No such file or directory", "If that header is in another folder, name the folder with -I."},
    {"undefined reference to `main'",
     "There is no main(). `gpulab launch` runs a kernel by itself, and `gpulab check` an "
     "exercise."},
});

struct GpuLibrary {
  std::string_view name, prefix;
};

// The driver's prefix comes last, since it starts the others.
constexpr auto gpu_libraries = std::to_array<GpuLibrary>({{"cublasLt", "cublasLt"},
                                                          {"cublas", "cublas"},
                                                          {"cudart", "cuda"},
                                                          {"cufft", "cufft"},
                                                          {"curand", "curand"},
                                                          {"cusparse", "cusparse"},
                                                          {"cusolver", "cusolver"},
                                                          {"cudnn", "cudnn"},
                                                          {"nccl", "nccl"},
                                                          {"cuda", "cu"}});

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace

bool needs_separate_compilation(std::string_view log) {
  return has(log, "requires separate compilation") || has(log, "Unresolved extern function");
}

std::string advice_on(std::string_view log) {
  std::string lines;
  for (const Cause& cause : causes) {
    if (has(log, cause.sign)) lines += fmt::format("\n\n{}", cause.advice);
  }
  return lines;
}

bool is_gpu_library(std::string_view name) {
  return std::ranges::count(gpu_libraries, name, &GpuLibrary::name) > 0;
}

void refuse_missing_library(std::string_view log, bool is_emulated) {
  constexpr std::string_view mark = ": undefined reference to `";
  for (const std::string& line : lines_of(log)) {
    const std::size_t at = line.find(mark);
    if (at == std::string::npos) continue;
    const std::string call = split(line.substr(at + mark.size()), '\'').front();
    // A user's own function, such as cube(float), shows its parameters.
    const auto* const library = std::ranges::find_if(gpu_libraries, [&](const GpuLibrary& each) {
      return call.starts_with(each.prefix) && !has(call, "(") &&
             std::isupper(call[each.prefix.size()]) != 0;
    });
    if (library == gpu_libraries.end()) continue;
    // Some linkers add an offset after the line, as in ":(.text+0xa)".
    const std::string place =
        replace_all(line.substr(0, std::min(at, line.find(":(."))), "/usr/bin/ld: ", "");
    if (is_emulated)
      throw MachineError("{} calls {}, which the emulator does not know; a real GPU can run it",
                         place, call);
    throw UsageError("{} calls {}; add -l {}", place, call, library->name);
  }
}

}  // namespace gpulab
