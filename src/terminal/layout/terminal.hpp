// Text for people: colour, widths and wrapping.
#pragma once

#include <cstdio>
#include <limits>
#include <string>
#include <string_view>

namespace gpulab {

enum class Style { plain, bold, dim, good, bad, notice };

class Terminal {
 public:
  // Colour only on a terminal, and not under NO_COLOR. A pipe counts as 100 columns wide.
  static Terminal of(std::FILE* stream);

  Terminal(int width, bool colour) : width_(width), colour_(colour) {}

  int width() const { return width_; }
  // For text that must not be broken, however wide it is.
  Terminal unbounded() const { return {std::numeric_limits<int>::max(), colour_}; }
  std::string paint(Style style, std::string_view text) const;

  // `text` after `lead`, broken at spaces into lines that fit, with later lines indented.
  std::string wrap(std::string_view lead, std::string_view text, int indent) const;

  // The same for its first line. Any others are a compiler's, and are left as they are.
  std::string wrap_with_log(std::string_view lead, std::string_view text, int indent) const;

 private:
  int width_;
  bool colour_;
};

// The columns that `text` takes: one for each character, and none for colours.
int display_width(std::string_view text);
// What is sent to a terminal for `text`: its paint as colours, and all other controls escaped.
std::string printable(std::string_view text);

}  // namespace gpulab
