#include "emulator/launch.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gpulab::emulator {
namespace {

std::string coordinates(Dim3 shape, Index position) {
  const Dim3 at = shape.at(position);
  if (shape.z > 1) return fmt::format("({}, {}, {})", at.x, at.y, at.z);
  return shape.y > 1 ? fmt::format("({}, {})", at.x, at.y) : std::to_string(at.x);
}

}  // namespace

std::string Launch::thread_name(Index block, Index thread) const {
  const std::string name = "thread " + coordinates(geometry.block, thread);
  return geometry.grid.count() == 1 ? name : name + " of " + block_name(block);
}

std::string Launch::block_name(Index block) const {
  return "block " + coordinates(geometry.grid, block);
}

std::string Launch::line_name(Pc pc, Pc here) const {
  const ptx::SourceLine& where = source(pc);
  if (where.file == source(here).file) return fmt::format("line {}", where.line);
  return fmt::format("{}:{}", where.file, where.line);
}

std::pair<ArrayView, Index> Launch::array_at(const Region& region, Index offset,
                                             Index width) const {
  if (region.space() == ptx::Space::shared) {
    for (const SharedVariable& variable : code.shared) {
      const ArrayView view = view_of(variable, geometry.dynamic_shared_bytes, width);
      const Index within = offset - variable.offset;
      if (within >= 0 && within < view.bytes) return {view, within};
    }
  }
  return {{region.name(), region.size(), region.element_bytes(width)}, offset};
}

std::string Launch::element_name(const Region& region, Index offset, Index width) const {
  const auto [array, within] = array_at(region, offset, width);
  return array.element(within);
}

void Launch::halt(FindingKind kind, Pc pc, const std::string& message) const {
  findings.report({kind, source(pc)}, [&] { return message; });
  throw Halt{};
}

std::string ArrayView::element(Index offset) const {
  const Index rounded_down =
      offset >= 0 ? offset / element_bytes : -ceil_div(-offset, element_bytes);
  return fmt::format("{}[{}]", name, rounded_down);
}

ArrayView view_of(const SharedVariable& variable, Index dynamic_bytes, Index width) {
  return {variable.name, variable.is_dynamic ? dynamic_bytes : variable.bytes,
          std::min<Index>(variable.alignment, width)};
}

}  // namespace gpulab::emulator
