#pragma once

#include "results/result.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

// Each finding, with the line of source that it names.
std::string render_findings(std::span<const Finding> findings, const Sources& sources,
                            const Terminal& terminal);
inline std::string render_findings(const Result& result, const Terminal& terminal) {
  return render_findings(result.evidence.findings, result.code.sources, terminal);
}

// What each kind means.
// As the compiler wrote them, each once.
std::string render_compiler_warnings(std::span<const Result> results);

std::string render_finding_kinds(const Terminal& terminal);

}  // namespace gpulab
