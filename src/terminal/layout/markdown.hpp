#pragma once

#include "terminal/layout/terminal.hpp"

namespace gpulab {

// The Markdown that lessons use (headings, paragraphs, bullets, fenced blocks, `code` and
// **bold**), wrapped to the terminal.
std::string render_markdown(std::string_view markdown, const Terminal& terminal);

}  // namespace gpulab
