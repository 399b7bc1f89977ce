#include "course/header.hpp"

#include <sstream>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"

namespace gpulab {
namespace {

constexpr std::string_view course_marker = "// gpulab course: ";

}  // namespace

Settings read_header(std::string_view source, const std::string& file) {
  constexpr std::string_view marker = "gpulab:";
  for (const std::string& line : lines_of(lowercase(source))) {
    const std::size_t comment = std::min(line.find("//"), line.find("/*"));
    if (comment == std::string::npos) continue;
    const auto text = trim(std::string_view(line).substr(comment + 2));
    if (!text.starts_with(marker) || text.find('=') == std::string::npos) continue;

    const auto list = text.substr(marker.size(), text.find("*/") - marker.size());
    std::istringstream words(replace_all(replace_all(list, ",", " "), "=", " = "));
    Settings settings;
    for (std::string key, equals, value; words >> key;) {
      if (!(words >> equals >> value) || equals != "=" ||
          std::ranges::count(header_keys, key) == 0) {
        throw UsageError("the header of {} has '{}'; it takes KEY=VALUE for {}", file, key,
                         listed(header_keys, "and"));
      }
      settings[key] = value;
    }
    return settings;
  }
  return {};
}

Tiling tiling_of(Settings header, const std::vector<std::string>& extents) {
  const bool is_flat = extents.size() <= 1;
  header.emplace("block", is_flat ? "256" : "16x16");
  Tiling tiling{.block = parse_shape("block", header["block"])};

  tiling.tile = is_flat ? tiling.block.count() : Dim3(tiling.block.x, tiling.block.y);
  if (header.contains("tile")) {
    tiling.tile = parse_shape("tile", header["tile"]);
    if (!is_flat && lowercase(header["tile"]).find('x') == std::string::npos)
      tiling.tile.y = tiling.tile.x;
    const Dim3 most = is_flat ? Dim3(1 << 16) : Dim3(1024, 1024);
    if (tiling.tile.x > most.x || tiling.tile.y > most.y || tiling.tile.z > 1)
      throw UsageError("tile={} does not fit; the most is {}", header["tile"], to_string(most));
  }
  if (header.contains("grid")) tiling.grid = parse_shape("grid", header["grid"]);
  if (header.contains("shared"))
    tiling.shared_bytes = parse_integer("shared", header["shared"], 0, 1 << 20);
  return tiling;
}

Dim3 extent_of(const std::vector<std::string>& extents, const Params& problem) {
  const auto size = [&](std::size_t k) {
    // The user's own data stand in for a size.
    const Value* value = k < extents.size() ? find(problem, extents[k]) : nullptr;
    return value != nullptr ? std::get<Index>(*value) : 1;
  };
  return extents.size() == 1 ? Dim3(size(0)) : Dim3(size(1), size(0), size(2));
}

std::string course_line(const std::string& path) {
  return fmt::format("{}{}\n", course_marker, on_one_line(path));
}

std::optional<std::string> course_named_in(std::string_view source) {
  for (const std::string& line : lines_of(source)) {
    if (line.starts_with(course_marker))
      return std::string(trim(line.substr(course_marker.size())));
  }
  return std::nullopt;
}

}  // namespace gpulab
