// The files that `gpulab new` writes, by their names in the lab's folder.
#pragma once

#include <filesystem>

#include "core/embedded.hpp"

namespace gpulab::teaching {

inline constexpr std::string_view task_placeholder = "State the task here.";

// examples/scale, under another name.
Files example_lab(const std::string& id);

// From the signatures of the kernels in `file`, which becomes the solution. The lengths of buffers
// are guesses, and the reference is left to write.
Files drafted_lab(const std::string& id, const std::filesystem::path& file);

}  // namespace gpulab::teaching
