#include "compiler/toolkit.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <vector>

#include "core/build_info.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace gpulab::toolkit {
namespace {

namespace fs = std::filesystem;

// NVIDIA's installers, its Python packages and conda each lay a toolkit out in their own way.
std::optional<fs::path> find_beside(const fs::path& nvcc, std::string_view file) {
  const fs::path root = nvcc.parent_path().parent_path();
  std::vector<fs::path> bases{root};
  std::error_code absent;
  for (const auto& target : fs::directory_iterator(root / "targets", absent))
    bases.push_back(target);
  for (const fs::path& base : bases) {
    for (const char* folder : {"include", "lib64", "lib", "extras/CUPTI/lib64"}) {
      if (fs::exists(base / folder / file, absent)) return base / folder / file;
    }
  }
  return std::nullopt;
}

// This header came with CUDA 12.8. An older toolkit lacks it, and so does a script that wraps nvcc.
std::optional<fs::path> recent_header(const fs::path& nvcc) {
  return find_beside(nvcc, "cuda_fp4.h");
}

std::optional<fs::path> find_program(std::string_view name, const fs::path& at_build_time,
                                     bool (*is_usable)(const fs::path&)) {
  std::vector<fs::path> candidates;
  if (const char* home = std::getenv("CUDA_HOME")) {
    candidates.push_back(fs::path(home) / "bin" / name);
  }
  // These come before the PATH, since the set-up fetches a toolkit when that one does not suit.
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  candidates.push_back(prefix / build::installed_toolkit / "bin" / name);
  candidates.push_back(at_build_time);
  if (const char* path = std::getenv("PATH")) {
    for (const std::string& folder : split(path, ':')) {
      candidates.push_back(fs::path(folder) / name);
    }
  }
  candidates.push_back(fs::path("/usr/local/cuda/bin") / name);

  for (const fs::path& candidate : candidates) {
    if (access(candidate.c_str(), X_OK) == 0 && is_usable(fs::canonical(candidate))) {
      return fs::canonical(candidate);
    }
  }
  return std::nullopt;
}

ToolRun compile_empty_kernel(const std::optional<Sandbox>& sandbox) {
  const TemporaryFolder folder;
  write_file(folder.path() / "empty.cu", "__global__ void empty() {}\n");
  return run_tool({program("nvcc"), "--ptx", "--std=c++20", "empty.cu"}, folder.path(), sandbox);
}

}  // namespace

std::optional<fs::path> find_nvcc() {
  return find_program("nvcc", build::nvcc,
                      [](const fs::path& nvcc) { return recent_header(nvcc).has_value(); });
}

std::optional<fs::path> find_nvdisasm() {
  return find_program("nvdisasm", build::nvdisasm, [](const fs::path&) { return true; });
}

fs::path program(std::string_view name) {
  const auto nvcc = find_nvcc();
  if (!nvcc) throw MachineError("{} was not found; {}", name, how_to_install);
  return nvcc->parent_path() / name;
}

void require_working_nvcc() {
  static std::atomic<bool> has_worked = false;
  if (has_worked) return;
  const ToolRun run = compile_empty_kernel(std::nullopt);
  if (!run.succeeded) {
    constexpr std::size_t most_shown = 600;
    throw MachineError(
        "nvcc cannot compile even an empty kernel on this machine. It needs gcc and g++ on the "
        "PATH, of a version that the toolkit knows; "
        "on Debian or Ubuntu, `sudo apt-get install g++`\n{}",
        trim(run.output).substr(0, most_shown));
  }
  has_worked = true;
}

std::optional<Sandbox> added_to(std::optional<Sandbox> sandbox) {
  if (sandbox) sandbox->readable.push_back(program("nvcc").parent_path().parent_path());
  return sandbox;
}

std::optional<std::string> obstacle_to_sandbox() {
  const ToolRun run = compile_empty_kernel(added_to(Sandbox{}));
  if (run.succeeded) return std::nullopt;
  return run.output.substr(0, run.output.find('\n'));
}

std::optional<fs::path> find_headers() {
  const auto nvcc = find_nvcc();
  const auto header = nvcc ? recent_header(*nvcc) : std::nullopt;
  return header ? std::optional(header->parent_path()) : std::nullopt;
}

std::optional<fs::path> find_library(std::string_view file) {
  const auto nvcc = find_nvcc();
  return nvcc ? find_beside(*nvcc, file) : std::nullopt;
}

void* load_library(const std::string& file, const std::string& companion, std::string_view advice) {
  const auto load = [](const std::string& name) {
    const auto path = find_library(name);
    return dlopen(path ? path->c_str() : name.c_str(), RTLD_NOW);
  };
  load(companion);
  void* const handle = load(file);
  if (handle == nullptr) throw MachineError("{}; {}", dlerror(), advice);
  return handle;
}

}  // namespace gpulab::toolkit
