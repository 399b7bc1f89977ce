#include "emulator/launch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include "core/text.hpp"

namespace gpulab::emulator {
namespace {

ArrayView shaped(ArrayView view) {
  if (!view.dimensions.empty()) view.element_bytes = view.bytes;
  for (const Index extent : view.dimensions) view.element_bytes /= extent;
  return view;
}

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
  return {view_of(region, width), offset};
}

std::string Launch::element_name(const Region& region, Index offset, Index width) const {
  const auto [array, within] = array_at(region, offset, width);
  return array.element(within);
}

void Launch::halt(FindingKind kind, Pc pc, const std::string& message, Clue clue) const {
  findings.report({.kind = kind, .where = source(pc), .clue = clue}, [&] { return message; });
  throw Halt{};
}

std::string ArrayView::element(Index offset) const {
  const auto rounded_down = [](Index a, Index b) { return a >= 0 ? a / b : -ceil_div(-a, b); };
  Index rest = rounded_down(offset, element_bytes);
  if (is_local) return fmt::format("element {} of {}", rest, name);
  std::string inner;
  for (std::size_t k = dimensions.size(); k > 1; --k) {
    const Index outer = rounded_down(rest, dimensions[k - 1]);
    inner.insert(0, fmt::format("[{}]", std::exchange(rest, outer) - outer * dimensions[k - 1]));
  }
  return fmt::format("{}[{}]{}", name, rest, inner);
}

std::string ArrayView::size() const {
  if (dimensions.size() < 2) return counted(bytes / element_bytes, "element");
  std::string text;
  for (const Index extent : dimensions)
    text += (text.empty() ? "" : " x ") + std::to_string(extent);
  return text + " elements";
}

ArrayView view_of(const SharedVariable& variable, Index dynamic_bytes, Index width) {
  return shaped({variable.name, variable.is_dynamic ? dynamic_bytes : variable.bytes,
                 std::min<Index>(variable.alignment, width), variable.dimensions});
}

ArrayView view_of(const Region& region, Index width) {
  return shaped({region.name(), region.size(), region.element_bytes(width), region.dimensions});
}

}  // namespace gpulab::emulator
