// The parts of the CUDA toolkit that gpulab needs while it runs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "os/sandbox.hpp"

namespace gpulab::toolkit {

// Of CUDA 12.8 or later: under CUDA_HOME, else on PATH, else installed with gpulab, else where it
// was when gpulab was built, else in /usr/local/cuda. Headers and libraries come from the same
// toolkit.
std::optional<std::filesystem::path> find_nvcc();

// A program in nvcc's folder, or a MachineError that says how to get it.
std::filesystem::path program(std::string_view name);

// Throws a MachineError unless nvcc can compile at all, which needs GCC too.
void require_working_nvcc();

// The same sandbox, in which the toolkit can be read too.
std::optional<Sandbox> added_to(std::optional<Sandbox> sandbox);
// Why nvcc cannot work in a sandbox on this machine, if it cannot.
std::optional<std::string> obstacle_to_sandbox();

std::optional<std::filesystem::path> find_headers();
std::optional<std::filesystem::path> find_nvdisasm();
std::optional<std::filesystem::path> find_library(std::string_view file);

inline constexpr std::string_view how_to_install =
    "install a CUDA toolkit of version 12.8 or later and set CUDA_HOME to it, or run scripts/setup "
    "in gpulab's source";

// A handle for dlsym, or a MachineError. `companion` is a library that it would look for by itself,
// and might not find.
void* load_library(const std::string& file, const std::string& companion,
                   std::string_view advice = how_to_install);

}  // namespace gpulab::toolkit
