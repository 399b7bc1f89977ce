// A lab report, before it is given the form of HTML or Markdown. All its text is plain,
// except in Prose.
#pragma once

#include <map>
#include <set>
#include <variant>

#include "terminal/layout/table.hpp"

namespace gpulab::report {

// For what is drawn in text, as in a terminal.
inline const Terminal paper(96, false);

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
  bool ends_with_code = false;

  void add_row(const std::vector<std::string>& cells) {
    for (std::size_t k = 0; k < cells.size(); ++k) columns[k].cells.push_back(cells[k]);
  }
};

struct Chart {
  std::string svg;
  std::string caption;
};

struct Listing {
  std::string text;
  std::string language;
  std::set<std::size_t> marked_lines;  // From 0.
};

// The learner's own words, in both forms. Any HTML in them has been made text.
struct Prose {
  std::string html, markdown;
};

using Block = std::variant<Heading, Paragraph, Table, Chart, Listing, Prose>;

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
