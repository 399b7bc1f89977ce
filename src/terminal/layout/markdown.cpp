#include "terminal/layout/markdown.hpp"

#include "core/text.hpp"

namespace gpulab {
namespace {

std::string emphasised(std::string_view text, const Terminal& terminal) {
  std::string painted;
  bool inside = false;
  for (const std::string& part : split(replace_all(text, "**", "\n"), '\n')) {
    painted += terminal.paint(inside ? Style::bold : Style::plain, part);
    inside = !inside;
  }
  return painted;
}

}  // namespace

std::string render_markdown(std::string_view markdown, const Terminal& terminal) {
  std::string text;
  std::string paragraph;
  const auto end_paragraph = [&] {
    if (paragraph.empty()) return;
    text += terminal.wrap("", emphasised(paragraph, terminal), paragraph.starts_with("- ") ? 2 : 0);
    paragraph.clear();
  };

  bool fenced = false;
  for (const std::string& line : lines_of(markdown)) {
    if (line.starts_with("```")) {
      fenced = !fenced;
    } else if (fenced) {
      text += (line.empty() ? "" : "  " + line) + "\n";
    } else if (line.empty() || line.starts_with('#')) {
      end_paragraph();
      text += terminal.paint(Style::bold, line.substr(line.find(' ') + 1)) + "\n";
    } else {
      if (line.starts_with("- ")) end_paragraph();
      paragraph += (paragraph.empty() ? "" : " ") + std::string(trim(line));
    }
  }
  end_paragraph();
  return text;
}

}  // namespace gpulab
