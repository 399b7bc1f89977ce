#include "terminal/layout/terminal.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

#include "core/text.hpp"

namespace gpulab {

namespace {

// Stands for the escape character in painted text. No user's text can hold it, since it is drawn
// anew by each process. It ends before the colour's number, which ends with an m.
const std::string paint_mark =
    fmt::format("\x1b{:x}{:x}[", std::random_device{}(), std::random_device{}());

// Calls `plain` for each stretch of text, and `colour` for each code between them.
void for_each_stretch(std::string_view text, const auto& plain, const auto& colour) {
  for (auto at = text.find(paint_mark); at != std::string_view::npos; at = text.find(paint_mark)) {
    plain(escape_controls(text.substr(0, at)));
    text.remove_prefix(at + paint_mark.size());
    const std::string_view code = text.substr(0, text.find('m') + 1);
    colour(code);
    text.remove_prefix(code.size());
  }
  plain(escape_controls(text));
}

}  // namespace

Terminal Terminal::of(std::FILE* stream) {
  winsize size{};
  const bool knows_width = ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  const char* const no_colour = std::getenv("NO_COLOR");
  return {knows_width ? size.ws_col : 100,
          isatty(fileno(stream)) == 1 && (no_colour == nullptr || *no_colour == '\0')};
}

std::string Terminal::paint(Style style, std::string_view text) const {
  constexpr std::array codes{0, 1, 2, 32, 31, 33};
  if (!colour_ || style == Style::plain || text.empty()) return std::string(text);
  return fmt::format("{0}{1}m{2}{0}0m", paint_mark, codes[static_cast<std::size_t>(style)], text);
}

std::string Terminal::wrap(std::string_view lead, std::string_view text, int indent) const {
  const int limit = std::min(width_, 100);
  std::string wrapped(lead);
  int column = display_width(lead);
  bool first = true;
  for (const std::string& word : split(text, ' ')) {
    if (!first && column + 1 + display_width(word) > limit) {
      wrapped += "\n" + std::string(indent, ' ');
      column = indent;
    } else if (!first) {
      wrapped += ' ';
      column += 1;
    }
    wrapped += word;
    column += display_width(word);
    first = false;
  }
  return wrapped + "\n";
}

std::string Terminal::wrap_with_log(std::string_view lead, std::string_view text,
                                    int indent) const {
  const std::size_t end = text.find('\n');
  const std::string first = wrap(lead, text.substr(0, end), indent);
  return end == std::string_view::npos ? first : first + std::string(text.substr(end + 1)) + "\n";
}

int display_width(std::string_view text) {
  int width = 0;
  const auto count = [&](const std::string& plain) {
    width += std::ranges::count_if(plain, [](char c) { return (c & 0xc0) != 0x80; });
  };
  for_each_stretch(text, count, [](std::string_view) {});
  return width;
}

std::string printable(std::string_view text) {
  std::string bytes;
  for_each_stretch(
      text, [&](const std::string& plain) { bytes += plain; },
      [&](std::string_view code) { bytes.append("\x1b[").append(code); });
  return bytes;
}

}  // namespace gpulab
