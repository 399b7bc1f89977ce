#include "compiler/toolkit.hpp"

#include <nvrtc.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

#include "core/build_info.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace gpulab::toolkit {
namespace {

namespace fs = std::filesystem;

fs::path headers_beside(const fs::path& nvcc) {
  return nvcc.parent_path().parent_path() / "include";
}

// This header came with CUDA 12.8. An older toolkit lacks it, and so does a script that wraps nvcc.
bool is_in_recent_toolkit(const fs::path& nvcc) {
  return fs::exists(headers_beside(nvcc) / "cuda_fp4.h");
}

std::optional<fs::path> find_program(std::string_view name, const fs::path& at_build_time,
                                     bool (*is_usable)(const fs::path&)) {
  std::vector<fs::path> candidates;
  if (const char* home = std::getenv("CUDA_HOME")) {
    candidates.push_back(fs::path(home) / "bin" / name);
  }
  if (const char* path = std::getenv("PATH")) {
    for (const std::string& folder : split(path, ':')) {
      candidates.push_back(fs::path(folder) / name);
    }
  }
  candidates.push_back(at_build_time);

  for (const fs::path& candidate : candidates) {
    if (access(candidate.c_str(), X_OK) == 0 && is_usable(fs::canonical(candidate))) {
      return fs::canonical(candidate);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<fs::path> find_nvcc() {
  return find_program("nvcc", build::nvcc, is_in_recent_toolkit);
}

std::optional<fs::path> find_nvdisasm() {
  return find_program("nvdisasm", build::nvdisasm, [](const fs::path&) { return true; });
}

fs::path program(std::string_view name) {
  const auto nvcc = find_nvcc();
  if (!nvcc) throw MachineError("{} was not found; {}", name, how_to_install);
  return nvcc->parent_path() / name;
}

std::optional<fs::path> find_headers() {
  const auto nvcc = find_nvcc();
  return nvcc ? std::optional(headers_beside(*nvcc)) : std::nullopt;
}

std::string version() {
  int major = 0;
  int minor = 0;
  nvrtcVersion(&major, &minor);
  return fmt::format("{}.{}", major, minor);
}

}  // namespace gpulab::toolkit
