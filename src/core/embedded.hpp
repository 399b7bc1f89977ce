// The catalogue, kernels and lessons, which the build copies into the executable.
#pragma once

#include <functional>
#include <map>
#include <string_view>

namespace gpulab {

// Text by its path in the repository.
using EmbeddedFiles = std::map<std::string_view, std::string_view, std::less<>>;

const EmbeddedFiles& embedded_files();

std::string_view embedded_file(std::string_view path);

}  // namespace gpulab
