#pragma once

#include "report/terminal.hpp"

namespace gpulab {

// The Markdown that lessons use (headings, paragraphs, bullets, fenced blocks, `code` and
// **bold**), wrapped to the terminal.
std::string render_markdown(std::string_view markdown, const Terminal& terminal);

// What a built-in lab's lesson sets out to answer.
std::string question_of(const std::string& lab);

}  // namespace gpulab
