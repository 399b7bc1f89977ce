// The catalogue, kernels and lessons, which the build copies into the executable.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace gpulab {

// Text by its path.
using Files = std::map<std::string, std::string, std::less<>>;

// By their paths in the repository.
const Files& embedded_files();

// Throws a UsageError if there is no such file.
const std::string& text_of(const Files& files, std::string_view path);

// Those whose paths start with `folder`, by the rest of their paths.
Files files_under(const Files& files, std::string_view folder);

inline constexpr std::string_view kernel_folder = "src/kernels/";

}  // namespace gpulab
