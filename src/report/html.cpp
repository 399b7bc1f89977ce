#include <fmt/core.h>

#include <array>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "report/page.hpp"
#include "report/svg.hpp"

namespace gpulab::report {
namespace {

std::string html_of(const Heading& heading) {
  return fmt::format("<h{0}>{1}</h{0}>\n", heading.level, escaped(heading.text));
}

std::string html_of(const Paragraph& paragraph) {
  constexpr std::array classes{"plain", "question", "note", "measured", "estimated"};
  return fmt::format("<p class='{}'>{}</p>\n", classes[static_cast<std::size_t>(paragraph.tone)],
                     escaped(paragraph.text));
}

std::string html_of(const Table& table) {
  const auto row = [&](std::string_view tag, const auto& text_of) {
    std::string cells;
    for (const Column& column : table.columns) {
      const std::string text = text_of(column);
      const bool is_code = table.ends_with_code && &column == &table.columns.back();
      const char* const kind = is_code                        ? " class='code'"
                               : column.align == Align::right ? " class='number'"
                               : text.size() > 32             ? " class='long'"
                                                              : "";
      cells += fmt::format("<{0}{1}>{2}</{0}>", tag, kind, escaped(text));
    }
    return "<tr>" + cells + "</tr>\n";
  };
  const std::size_t rows = table.columns.front().cells.size();
  std::string text = fmt::format("<table class='{} {}'>\n", rows <= 24 ? "short" : "",
                                 table.ends_with_code ? "profile" : "");
  text += "<thead>" +
          row("th",
              [&](const Column& column) {
                return table.ends_with_code ? column.heading : one_line(column.heading);
              }) +
          "</thead>\n";
  for (std::size_t y = 0; y < rows; ++y)
    text += row("td", [=](const Column& column) { return column.cells[y]; });
  return text + "</table>\n";
}

std::string html_of(const Chart& chart) {
  return fmt::format("<figure>\n{}<figcaption>{}</figcaption>\n</figure>\n", chart.svg,
                     escaped(chart.caption));
}

std::string html_of(const Listing& listing) {
  std::string text;
  for (std::size_t k = 0; const std::string& line : lines_of(listing.text))
    text += (listing.marked_lines.contains(k++) ? "<mark>" + escaped(line) + "</mark>"
                                                : escaped(line)) +
            "\n";
  return fmt::format("<pre{}>{}</pre>\n",
                     std::ranges::count(text, '\n') <= 40 ? " class='short'" : "", text);
}

std::string html_of(const Prose& prose) {
  return "<div class='prose'>\n" + prose.html + "</div>\n";
}

}  // namespace

std::string to_html(const Page& page) {
  std::string body;
  for (const Block& block : page.blocks)
    body += std::visit([](const auto& each) { return html_of(each); }, block);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file: data:">
<title>{}</title>
<style>
{}</style>
</head>
<body>
{}</body>
</html>
)",
                     escaped(page.title), text_of(embedded_files(), "src/report/page.css"), body);
}

}  // namespace gpulab::report
