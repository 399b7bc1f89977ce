// The parts of the CUDA toolkit that gpulab needs while it runs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace gpulab::toolkit {

// Of CUDA 12.8 or later: under CUDA_HOME, else on PATH, else where it was when gpulab was built.
std::optional<std::filesystem::path> find_nvcc();

// A program in nvcc's folder, or a MachineError that says how to get it.
std::filesystem::path program(std::string_view name);

std::optional<std::filesystem::path> find_headers();
std::optional<std::filesystem::path> find_nvdisasm();

// NVRTC's version, such as "13.0".
std::string version();

inline constexpr std::string_view how_to_install =
    "run scripts/setup, or set CUDA_HOME to a CUDA toolkit of version 12.8 or later";

}  // namespace gpulab::toolkit
