#include "device/guard_zones.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace gpulab {

std::optional<Finding> inspect_zone(const BufferLayout& layout, Index start,
                                    std::span<const unsigned char> zone) {
  const auto written = std::ranges::find_if(zone, [](auto byte) { return byte != poison_byte; });
  if (written == zone.end()) return std::nullopt;

  const Index element = (written - zone.begin()) / layout.element_bytes;
  return Finding{.kind = FindingKind::out_of_bounds,
                 .message = fmt::format("a thread wrote {0}[{1}], but {0} has {2}", layout.name,
                                        start / layout.element_bytes + element,
                                        counted(layout.count, "element"))};
}

}  // namespace gpulab
