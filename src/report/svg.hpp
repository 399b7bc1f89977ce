// A picture, shape by shape.
#pragma once

#include <string>
#include <string_view>

namespace gpulab::report {

// For HTML and SVG alike.
std::string escaped(std::string_view text);

struct Point {
  double x, y;
};

enum class Anchor { start, middle, end };

class Svg {
 public:
  static constexpr double width = 680;
  static constexpr std::string_view ink = "#1f2933";
  static constexpr std::string_view faint = "#d9dee4";

  void text(Point at, std::string_view words, Anchor anchor = Anchor::start,
            std::string_view colour = ink);
  void line(Point from, Point to, std::string_view colour, bool is_dashed = false,
            double thickness = 1);
  void box(Point corner, Point size, std::string_view colour, bool is_hatched = false);
  // Each series has a shape of its own, so that a print in grey can be read.
  void marker(Point at, std::size_t series, std::string_view colour, bool is_hollow);

  std::string finish(double height, std::string_view description) const;

 private:
  std::string shapes_;
};

}  // namespace gpulab::report
