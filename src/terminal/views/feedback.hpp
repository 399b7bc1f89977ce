// What `check` tells a learner.
#pragma once

#include "results/document.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

// Nothing if it was skipped.
std::string render_feedback(const Result& marked, const std::string& file,
                            const Terminal& terminal);

std::string render_hints(const std::vector<std::string>& hints, Index count,
                         const Terminal& terminal);

// The lab's ladder, with the document's first row among the others where its time puts it.
std::string render_place(const Document& document, const Terminal& terminal);

}  // namespace gpulab
