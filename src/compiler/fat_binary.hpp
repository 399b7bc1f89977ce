// The kernels that nvcc packed into a program.
#pragma once

#include <optional>

#include "compiler/program.hpp"
#include "compiler/source_map.hpp"

namespace gpulab {

inline constexpr std::size_t fat_binary_header_bytes = 16;

// Of the whole fat binary that starts so.
std::size_t fat_binary_size(std::string_view header);

// The newest PTX in it that a GPU of that capability can run.
std::optional<std::string> ptx_in(std::string_view fat_binary, int capability);

// Links the modules, and assembles each to learn what its kernels take from an SM.
std::shared_ptr<const Program> program_of(const std::vector<std::string>& modules,
                                          const std::string& arch, SourceMap& sources);

}  // namespace gpulab
