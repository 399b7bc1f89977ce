// A CUDA kernel as machine code for an AMD GPU, which a plain clang makes.
#pragma once

#include <filesystem>

#include "compiler/listing.hpp"

namespace gpulab {

inline constexpr std::string_view default_amd_target = "gfx90a";

struct AmdListing {
  Listing listing;
  Index vector_registers = 0, scalar_registers = 0;
  Index lds_bytes = 0, scratch_bytes = 0;
  Index wavefronts_per_simd = 0;
  Index wavefront_size = 64;
};

// The newest on the PATH. Throws a MachineError if there is none.
std::filesystem::path find_clang();

// Throws a UsageError if the kernel uses what only NVIDIA has, or if clang lacks the target.
AmdListing amd_listing(const Kernel& kernel, const std::string& target);

}  // namespace gpulab
