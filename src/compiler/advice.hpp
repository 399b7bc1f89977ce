// What to do about a whole program that nvcc will not build, judged from its log.
#pragma once

#include <string>
#include <string_view>

namespace gpulab {

// Whether -rdc=true would mend it.
bool needs_separate_compilation(std::string_view log);

// Lines to follow the log. Empty unless it shows a known cause.
std::string advice_on(std::string_view log);

// Whether `-l name` is one of NVIDIA's libraries that need a GPU.
bool is_gpu_library(std::string_view name);

// Throws if the program calls such a library, and it was not linked.
void refuse_missing_library(std::string_view log, bool is_emulated);

}  // namespace gpulab
