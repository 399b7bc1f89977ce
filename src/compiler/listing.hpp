// A kernel's instructions, grouped under the source lines that they came from.
#pragma once

#include <string>
#include <vector>

#include "compiler/program.hpp"

namespace gpulab {

struct ListingGroup {
  ptx::SourceLine source;
  Index offset = 0;               // Of its first byte of machine code.
  std::vector<std::string> code;  // Instructions, and labels, which end in a colon.
};

using Listing = std::vector<ListingGroup>;

// Code with no line of its own joins the last group.
void append(Listing& listing, const ptx::SourceLine& source, std::string code, Index offset = 0);

Listing ptx_listing(const Kernel& kernel);

// The machine code. Needs nvdisasm.
Listing sass_listing(const Kernel& kernel);

}  // namespace gpulab
