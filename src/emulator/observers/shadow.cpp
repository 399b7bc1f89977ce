#include "emulator/observers/shadow.hpp"

namespace gpulab::emulator {
namespace {

template <class Cell>
void split_in_two(std::vector<Cell>& cells) {
  cells.resize(2 * cells.size());
  for (std::size_t i = cells.size(); i-- > 0;) cells[i] = cells[i / 2];
}

}  // namespace

void Shadow::prepare(const Region& region, u32 width, bool writes) {
  for (; cells_in(width) == 0; --shift_) {
    split_in_two(writers);
    split_in_two(readers);
  }
  const auto cells = static_cast<std::size_t>(round_up(region.size(), 4) >> shift_);
  writes ? writers.resize(cells) : readers.resize(cells);
}

}  // namespace gpulab::emulator
