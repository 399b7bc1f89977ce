// A user's own .cu file. It goes to nvcc, since real files hold main(), host headers and launches,
// all of which NVRTC rejects.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/program.hpp"
#include "os/sandbox.hpp"

namespace gpulab {

// The file's kernels: all of them, or the one that is called `name` in the source. A template that
// the file does not instantiate is named with its arguments, as in reduce<256>.
std::vector<Kernel> compile_user_file(const std::filesystem::path& file, const std::string& arch,
                                      const std::string& name = "");

// The same with no name, and it is no error if there are none.
std::vector<Kernel> compile_all_kernels(const std::filesystem::path& file, const std::string& arch,
                                        const std::optional<Sandbox>& sandbox = std::nullopt);

}  // namespace gpulab
