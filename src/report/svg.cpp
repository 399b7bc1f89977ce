#include "report/svg.hpp"
#include "core/text.hpp"

#include <fmt/core.h>

#include <array>

namespace gpulab::report {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : escape_controls(text)) {
    const bool is_special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    safe += is_special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return safe;
}

void Svg::text(Point at, std::string_view words, Anchor anchor, std::string_view colour) {
  constexpr std::array anchors{"start", "middle", "end"};
  shapes_ +=
      fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}' fill='{}'>{}</text>\n", at.x,
                  at.y + 4, anchors[static_cast<std::size_t>(anchor)], colour, escaped(words));
}

void Svg::line(Point from, Point to, std::string_view colour, bool is_dashed, double thickness) {
  shapes_ += fmt::format(
      "<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}' stroke-width='{}'{}/>\n", from.x, from.y,
      to.x, to.y, colour, thickness, is_dashed ? " stroke-dasharray='5 4'" : "");
}

void Svg::box(Point corner, Point size, std::string_view colour, bool is_hatched) {
  shapes_ += fmt::format(
      "<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' fill='{}' stroke='{}'/>\n",
      corner.x, corner.y, size.x, size.y, is_hatched ? "url(#hatch)" : colour, colour);
}

void Svg::marker(Point at, std::size_t series, std::string_view colour, bool is_hollow) {
  constexpr std::array outlines{"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0", "m-3.5 -3.5h7v7h-7z",
                                "m0 -5l4.5 8h-9z", "m0 -5l5 5l-5 5l-5 -5z", "m0 5l4.5 -8h-9z"};
  shapes_ +=
      fmt::format("<path d='M{:.1f} {:.1f}{}' fill='{}' stroke='{}' stroke-width='1.5'/>\n", at.x,
                  at.y, outlines[series % outlines.size()], is_hollow ? "white" : colour, colour);
}

std::string Svg::finish(double height, std::string_view description) const {
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} {1}' width='{0}' role='img' "
      "aria-label='{2}' font-family='Helvetica, Arial, sans-serif' font-size='12'>\n"
      "<pattern id='hatch' width='6' height='6' patternUnits='userSpaceOnUse' "
      "patternTransform='rotate(45)'>"
      "<rect width='6' height='6' fill='#fff4e0'/><rect width='2' height='6' "
      "fill='#d98e1f'/></pattern>\n"
      "<rect width='{0}' height='{1}' fill='white'/>\n{3}</svg>\n",
      width, height, escaped(description), shapes_);
}

}  // namespace gpulab::report
