#include <fmt/core.h>

#include <cctype>

#include "core/text.hpp"
#include "report/page.hpp"

namespace gpulab::report {
namespace {

// On one line, with nothing that Markdown would act on.
std::string literal(std::string_view raw) {
  const std::string text = escape_controls(trim(raw));
  const std::size_t after_digits = text.find_first_not_of("0123456789");
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool starts_list =
        i == after_digits && std::string_view("-+=.)").find(c) != std::string_view::npos &&
        (i + 1 == text.size() || std::isdigit(static_cast<unsigned char>(text[i + 1])) == 0);
    if (starts_list || std::string_view("\\`*_[]<>|#~&$").find(c) != std::string_view::npos)
      safe += '\\';
    safe += c == '\n' ? ' ' : c;
  }
  return safe;
}

std::string as_address(std::string_view name) {
  std::string address;
  for (const unsigned char c : name) {
    const bool is_plain = c < 128 && (std::isalnum(c) != 0 || c == '-' || c == '.' || c == '_');
    address += is_plain ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  return address;
}

struct Writer {
  std::string operator()(const Heading& heading) const {
    return std::string(heading.level, '#') + " " + literal(heading.text) + "\n";
  }

  std::string operator()(const Paragraph& paragraph) const {
    const char* const mark = paragraph.tone == Tone::question   ? "*"
                             : paragraph.tone >= Tone::measured ? "**"
                                                                : "";
    return fmt::format("{0}{1}{0}\n", mark, literal(paragraph.text));
  }

  std::string operator()(const Table& table) const {
    std::vector<std::string> lines(2 + table.columns.front().cells.size(), "|");
    for (const Column& column : table.columns) {
      lines[0] += " " + literal(one_line(column.heading)) + " |";
      lines[1] += column.align == Align::right ? " ---: |" : " --- |";
      for (std::size_t y = 0; y < column.cells.size(); ++y)
        lines[2 + y] += " " + literal(column.cells[y]) + " |";
    }
    std::string text;
    for (const std::string& line : lines) text += line + "\n";
    return text;
  }

  std::string operator()(const Chart& chart) {
    const std::string name = fmt::format("{}-chart-{}.svg", stem, files.charts.size() + 1);
    files.charts[name] = chart.svg;
    return fmt::format("![Chart {}]({})\n\n{}\n", files.charts.size(), as_address(name),
                       literal(chart.caption));
  }

  std::string operator()(const Listing& listing) const {
    std::size_t longest = 2;
    for (std::size_t run = 0; const char c : listing.text) {
      run = c == '`' ? run + 1 : 0;
      longest = std::max(longest, run);
    }
    const std::string fence(longest + 1, '`');
    return fmt::format("{0}{1}\n{2}{3}{0}\n", fence, listing.language,
                       escape_controls(listing.text), listing.text.ends_with('\n') ? "" : "\n");
  }

  std::string operator()(const Prose& prose) const { return prose.markdown; }

  const std::string& stem;
  MarkdownFiles files;
};

}  // namespace

MarkdownFiles to_markdown(const Page& page, const std::string& stem) {
  Writer writer{stem};
  for (const Block& block : page.blocks) writer.files.text += std::visit(writer, block) + "\n";
  return writer.files;
}

}  // namespace gpulab::report
