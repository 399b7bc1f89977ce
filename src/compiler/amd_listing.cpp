#include "compiler/amd_listing.hpp"

#include <unistd.h>

#include <regex>

#include "compiler/signature.hpp"
#include "compiler/toolkit.hpp"
#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void explain_failure(const Kernel& kernel, const std::string& target,
                                  const fs::path& clang, const std::string& log) {
  if (log.find("invalid target ID") != std::string::npos ||
      log.find("gpu architecture") != std::string::npos)
    throw UsageError("{} does not know --amd {}; try gfx90a or gfx1030, or install a later clang",
                     clang.filename().string(), target);
  if (log.find("reference to __global__ function") != std::string::npos)
    throw UsageError("this file launches kernels from a kernel, which AMD's GPUs cannot do");
  for (const auto& [file, source] : kernel.program->sources) {
    const auto has = [&text = source.text()](std::string_view word) {
      return text.find(word) != std::string::npos;
    };
    const char* const what = has("<mma.h>")                       ? "calls NVIDIA's tensor cores"
                             : has("asm(") || has("asm volatile") ? "has inline PTX"
                                                                  : nullptr;
    if (what != nullptr) throw UsageError("{} {}, so it has no form for AMD", file, what);
  }
  constexpr std::size_t most_shown = 2000;
  throw UsageError("{} uses a part of CUDA that --amd does not translate\n{}", kernel.name,
                   trim(log).substr(0, most_shown));
}

// Gives the assembly of the kernel's whole file.
std::string compile_for_amd(const Kernel& kernel, const std::string& target) {
  const Program& program = *kernel.program;
  const TemporaryFolder folder;
  const fs::path main_file =
      program.is_on_disk ? fs::absolute(program.main_file) : folder.path() / program.main_file;
  for (const auto& [file, source] : program.is_on_disk ? Sources{} : program.sources) {
    fs::create_directories((folder.path() / file).parent_path());
    // A course's files have no host code, so any launch in them is a kernel's.
    static const std::regex launch(R"(\w+<<<([^;]*)>>>)");
    write_file(folder.path() / file,
               std::regex_replace(std::string(source.text()), launch, "ChildLaunch($1)"));
  }
  write_file(folder.path() / "cuda_fp16.h",
             "#pragma once\nusing half = __half;\nusing half2 = __half2;\n");
  write_file(folder.path() / "amd.cuh", text_of(embedded_files(), "src/kernels/support/amd.cuh"));
  // Taking a template's address makes the compiler instantiate it.
  write_file(
      folder.path() / "chosen.cu",
      kernel.name.ends_with('>') ? fmt::format("auto* gpulab_chosen = &{};\n", kernel.name) : "");

  const fs::path clang = find_clang();
  const ToolRun run = run_tool({clang,
                                "-x",
                                "hip",
                                "--cuda-device-only",
                                "--offload-arch=" + target,
                                "-nogpulib",
                                "-nogpuinc",
                                "-std=c++20",
                                "-O3",
                                "-w",
                                "-Wno-c++11-narrowing",
                                "-gline-tables-only",
                                "-S",
                                "-I.",
                                "-I" + toolkit::find_headers().value_or(".").string(),
                                "-include",
                                "amd.cuh",
                                "-include",
                                main_file,
                                "-o",
                                "out.s",
                                "chosen.cu"},
                               folder.path());
  if (!run.succeeded) explain_failure(kernel, target, clang, run.output);
  return read_file(folder.path() / "out.s");
}

// From: .file 1 "folder" "name"
std::string shown_file(std::string_view directive, const Program& program) {
  const auto parts = split(directive, '"');
  const fs::path named = parts.size() >= 5 ? fs::path(parts[1]) / parts[3] : fs::path(parts.at(1));
  const std::string path = ("/" / named).lexically_normal();
  for (const auto& [file, source] : program.sources) {
    const fs::path own = program.is_on_disk ? fs::absolute(file) : "/" / fs::path(file);
    if (path.ends_with(own.lexically_normal().string())) return file;
  }
  return "";
}

// The figures follow the code, as comments such as "; NumVgprs: 4".
void read_figure(std::string_view comment, AmdListing& into) {
  static const std::map<std::string, Index AmdListing::*> figures{
      {"NumVgprs:", &AmdListing::vector_registers},
      {"NumSgprs:", &AmdListing::scalar_registers},
      {"TotalNumSgprs:", &AmdListing::scalar_registers},
      {"LDSByteSize:", &AmdListing::lds_bytes},
      {"ScratchSize:", &AmdListing::scratch_bytes},
      {"Occupancy:", &AmdListing::wavefronts_per_simd}};
  const auto words = split(comment, ' ');
  if (words.size() >= 3 && figures.contains(words[1]))
    into.*figures.at(words[1]) = std::strtol(words[2].c_str(), nullptr, 10);
}

}  // namespace

fs::path find_clang() {
  const char* const path = std::getenv("PATH");
  for (int version = 40; version >= 13; --version) {
    for (const std::string& folder : split(path != nullptr ? path : "", ':')) {
      fs::path candidate =
          fs::path(folder) / (version == 13 ? "clang++" : fmt::format("clang++-{}", version));
      if (access(candidate.c_str(), X_OK) == 0) return candidate;
    }
  }
  throw MachineError(
      "AMD's machine code needs clang 14 or later, and no ROCm; on Debian or Ubuntu, `sudo apt-get "
      "install clang`");
}

AmdListing amd_listing(const Kernel& kernel, const std::string& target) {
  AmdListing made;
  std::map<std::string, std::string> files;  // By number.
  ptx::SourceLine source;
  enum class Place { outside, code, figures } place = Place::outside;
  for (const std::string& padded : lines_of(compile_for_amd(kernel, target))) {
    const std::string line = replace_all(trim(padded), "\t", " ");
    const std::string code(trim(line.substr(0, line.find(';'))));
    const auto words = split(code, ' ');
    if (words[0] == ".file" && words.size() > 2)
      files[words[1]] = shown_file(line, *kernel.program);
    if (code.ends_with(':') && line.find("; @") != std::string::npos) {
      const bool is_chosen =
          source_name({.name = code.substr(0, code.size() - 1)}) == source_name(kernel.function());
      place = is_chosen && made.listing.empty() ? Place::code : Place::outside;
    } else if (place == Place::figures) {
      read_figure(line, made);
    } else if (place == Place::outside || code.empty()) {
      continue;
    } else if (words[0] == ".loc") {
      source = files[words[1]].empty() ? ptx::SourceLine{}
                                       : ptx::SourceLine{files[words[1]], std::stoi(words[2])};
    } else if (code == ".amdhsa_wavefront_size32 1") {
      made.wavefront_size = 32;
    } else if (code.starts_with(".Lfunc_end")) {
      place = Place::figures;
    } else if (!code.starts_with('.') || code.starts_with(".LBB")) {
      append(made.listing, source, code);
    }
  }
  if (made.listing.empty()) throw UsageError("clang made no code for {}", kernel.name);
  return made;
}

}  // namespace gpulab
