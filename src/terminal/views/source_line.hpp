#pragma once

#include <map>
#include <string>

#include "core/source_text.hpp"
#include "ptx/syntax.hpp"

namespace gpulab {

// "   14 |     s[t] += s[t + half];", or empty if `sources` lack that line.
std::string quote_line(const Sources& sources, const ptx::SourceLine& where);

}  // namespace gpulab
