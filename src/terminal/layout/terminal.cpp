#include "terminal/layout/terminal.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/text.hpp"

namespace gpulab {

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
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(style)], text);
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
  bool in_colour_code = false;
  for (const char c : text) {
    const bool continues_character = (c & 0xc0) == 0x80;
    in_colour_code = in_colour_code || c == '\x1b';
    if (!in_colour_code && !continues_character) ++width;
    if (c == 'm') in_colour_code = false;
  }
  return width;
}

}  // namespace gpulab
