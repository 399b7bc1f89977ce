#pragma once

#include "compiler/listing.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

std::string render_listing(const Listing& listing, const Sources& sources,
                           const Terminal& terminal);

// A column for each, with its heading. All the code of a source line is gathered under that line,
// so it is not in the order in which it runs.
std::string render_side_by_side(const std::vector<std::pair<std::string, Listing>>& listings,
                                const Sources& sources, const Terminal& terminal);

}  // namespace gpulab
