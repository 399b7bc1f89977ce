// A kernel's instructions, grouped under the source lines that they came from.
#pragma once

#include <string>
#include <vector>

#include "compiler/program.hpp"

namespace gpulab {

struct ListingGroup {
  ptx::SourceLine source;
  std::vector<std::string> code;  // Instructions, and labels, which end in a colon.
};

using Listing = std::vector<ListingGroup>;

Listing ptx_listing(const Kernel& kernel);

// The machine code. Needs nvdisasm.
Listing sass_listing(const Kernel& kernel);

}  // namespace gpulab
