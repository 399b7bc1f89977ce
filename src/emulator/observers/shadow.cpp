#include "emulator/observers/shadow.hpp"

namespace gpulab::emulator {
namespace {

bool is_visited(const Visit& visit) { return visit.time != 0; }
bool is_visited(const Readers& readers) { return is_visited(readers[0]); }

template <class Cell>
void split_in_two(ZeroedArray<Cell>& cells) {
  ZeroedArray<Cell> halves(2 * cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (is_visited(cells[i])) halves[2 * i] = halves[2 * i + 1] = cells[i];
  }
  cells = std::move(halves);
}

}  // namespace

void Shadow::prepare(const Region& region, u32 width, bool writes) {
  for (; cells_in(width) == 0; --shift_) {
    split_in_two(writers);
    split_in_two(readers);
  }
  const auto cells = static_cast<std::size_t>(round_up(region.size(), 4) >> shift_);
  if (writes && writers.empty()) writers = ZeroedArray<Visit>(cells);
  if (!writes && readers.empty()) readers = ZeroedArray<Readers>(cells);
}

}  // namespace gpulab::emulator
