#pragma once

#include <map>
#include <string>

#include "ptx/syntax.hpp"

namespace gpulab {

// "   14 |     s[t] += s[t + half];", or empty if `sources` lack that line.
std::string quote_line(const std::map<std::string, std::string>& sources,
                       const ptx::SourceLine& where);

}  // namespace gpulab
