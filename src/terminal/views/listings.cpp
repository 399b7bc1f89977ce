#include "terminal/views/listings.hpp"

#include <fmt/format.h>

#include <regex>
#include <utility>

#include "terminal/views/source_line.hpp"

namespace gpulab {

std::string render_listing(const Listing& listing, const Sources& sources,
                           const Terminal& terminal) {
  std::string text;
  std::string file;
  for (const ListingGroup& group : listing) {
    if (group.source.line != 0) {
      if (std::exchange(file, group.source.file) != group.source.file)
        text += terminal.paint(Style::dim, file) + "\n";
      text += terminal.paint(Style::bold, quote_line(sources, group.source)) + "\n";
    }
    for (const std::string& line : group.code)
      text += fmt::format("{:{}}{}\n", "", line.ends_with(':') ? 10 : 12, line);
  }
  return text;
}

std::string render_side_by_side(const std::vector<std::pair<std::string, Listing>>& listings,
                                const Sources& sources, const Terminal& terminal) {
  std::map<ptx::SourceLine, std::vector<std::vector<std::string>>> by_line;  // By row and column.
  std::vector<std::string> headings;
  std::vector<std::size_t> widths;
  for (const auto& [heading, listing] : listings) {
    std::map<ptx::SourceLine, std::size_t> filled;
    std::size_t& width = widths.emplace_back(heading.size());
    for (const ListingGroup& group : listing) {
      for (const std::string& whole : group.code) {
        // PTX names a parameter after its kernel, which would leave no room for the other columns.
        static const std::regex long_name(R"(\w+_param_)");
        const std::string code = std::regex_replace(whole, long_name, "param_");
        auto& rows = by_line[group.source];
        if (filled[group.source] == rows.size()) rows.emplace_back(listings.size());
        rows[filled[group.source]++][headings.size()] = code;
        width = std::max(width, code.size());
      }
    }
    headings.push_back(heading);
  }
  const auto row_of = [&](const std::vector<std::string>& cells) {
    std::string row;
    for (std::size_t k = 0; k < cells.size(); ++k)
      row += fmt::format("  {:{}}", cells[k], widths[k]);
    return row.substr(0, row.find_last_not_of(' ') + 1);
  };
  std::string text = terminal.paint(Style::dim, row_of(headings)) + "\n";
  for (const auto& [source, rows] : by_line) {
    if (source.line != 0) text += terminal.paint(Style::bold, quote_line(sources, source)) + "\n";
    for (const auto& cells : rows) text += row_of(cells) + "\n";
  }
  return text;
}

}  // namespace gpulab
