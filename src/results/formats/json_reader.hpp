#pragma once

#include <filesystem>

#include "results/document.hpp"

namespace gpulab {

// Reads what --json wrote. Throws a UsageError that says what else the file is.
Document read_results(const std::filesystem::path& file);

}  // namespace gpulab
