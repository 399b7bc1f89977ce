// A lab report, before it is given the form of HTML or Markdown. All its text is plain.
#pragma once

#include <map>
#include <variant>

#include "terminal/layout/table.hpp"

namespace gpulab::report {

struct Heading {
  int level;
  std::string text;
};

enum class Tone { plain, question, note, measured, estimated };

struct Paragraph {
  std::string text;
  Tone tone = Tone::plain;
};

struct Table {
  std::vector<Column> columns;
};

struct Chart {
  std::string svg;
  std::string caption;
};

struct Listing {
  std::string text;
  std::string language;
};

using Block = std::variant<Heading, Paragraph, Table, Chart, Listing>;

struct Page {
  std::string title;
  std::vector<Block> blocks;
};

std::string to_html(const Page& page);

struct MarkdownFiles {
  std::string text;
  std::map<std::string, std::string> charts;  // By the names that the text uses.
};

// The charts' names begin with `stem`.
MarkdownFiles to_markdown(const Page& page, const std::string& stem);

}  // namespace gpulab::report
