// A learner's Markdown, read by cmark-gfm.
#pragma once

#include "report/page.hpp"

namespace gpulab::report {

Prose prose_of(std::string_view markdown);

struct Outline {
  std::string title;         // Its first heading.
  std::set<int> code_lines;  // Those of code and of comments, counted from 1.
};

Outline outline_of(std::string_view markdown);

}  // namespace gpulab::report
