// Where gpulab keeps things for its user. Neither folder need exist yet.
#pragma once

#include <filesystem>

namespace gpulab {

// For what it remembers: the quiz's progress and the shell's history.
std::filesystem::path state_folder();
// For what it can make again.
std::filesystem::path cache_folder();

}  // namespace gpulab
