#pragma once

#include <filesystem>

namespace gpulab {

// Where gpulab keeps what it remembers of its user. It may not exist yet.
std::filesystem::path state_folder();

}  // namespace gpulab
