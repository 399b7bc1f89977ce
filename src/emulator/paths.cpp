#include "emulator/paths.hpp"

#include <algorithm>
#include <utility>

namespace gpulab::emulator {

void Paths::start(LaneMask lanes, const std::shared_ptr<const Activation>& kernel) {
  current_ = {.pc = kernel->routine->entry, .lanes = lanes, .activation = kernel};
  live_ = lanes;
}

void Paths::jump(LaneMask lanes, Pc target, Pc rejoin) {
  if (lanes == current_.lanes) {
    current_.pc = target;
    return;
  }
  open_join(rejoin);
  ready_.push_front(split_off(lanes));
  ready_.front().pc = target;
}

void Paths::call(LaneMask lanes, std::shared_ptr<const Activation> callee) {
  Path path = suspend(lanes);
  path.join = std::make_shared<Join>(Join{path.pc, lanes, 0, true, path.join, path.activation});
  path.pc = callee->routine->entry;
  path.activation = std::move(callee);
  ready_.push_front(std::move(path));
}

void Paths::return_from_call(LaneMask lanes) {
  auto join = split_off(lanes).join;
  for (; !join->is_return; join = join->outer) stop_expecting(*join, lanes);
  arrive(join, lanes);
}

void Paths::exit(LaneMask lanes) {
  live_ &= ~lanes;
  for (auto join = split_off(lanes).join; join; join = join->outer) stop_expecting(*join, lanes);
}

Path Paths::suspend(LaneMask lanes) {
  if (lanes != current_.lanes) open_join(current_.pc);
  return split_off(lanes);
}

void Paths::resume(Path path) {
  const auto twin = std::ranges::find_if(
      ready_, [&](const Path& other) { return other.pc == path.pc && other.join == path.join; });
  if (twin != ready_.end()) {
    twin->lanes |= path.lanes;
  } else {
    ready_.push_back(std::move(path));
  }
}

void Paths::yield() {
  if (current_.lanes != 0) ready_.push_back(split_off(current_.lanes));
}

bool Paths::abandon_joins() {
  const bool any = !occupied_.empty();
  while (!occupied_.empty()) pass(*std::shared_ptr(occupied_.back()));
  return any;
}

bool Paths::switch_path() {
  while (current_.lanes == 0 || is_at_join()) {
    if (current_.lanes != 0) arrive(current_.join, std::exchange(current_.lanes, 0));
    if (ready_.empty()) return false;
    current_ = std::move(ready_.front());
    ready_.pop_front();
  }
  return true;
}

// Lanes that leave a loop one by one all wait at the same join.
void Paths::open_join(Pc pc) {
  const auto& open = current_.join;
  if (pc == no_pc || (open && open->pc == pc && !open->is_return)) return;
  current_.join =
      std::make_shared<Join>(Join{pc, current_.lanes, 0, false, open, current_.activation});
}

Path Paths::split_off(LaneMask lanes) {
  current_.lanes &= ~lanes;
  return {current_.pc, lanes, current_.join, current_.activation};
}

void Paths::arrive(const std::shared_ptr<Join>& join, LaneMask lanes) {
  if (join->arrived == 0) occupied_.push_back(join);
  join->arrived |= lanes;
  if (join->arrived == join->expected) pass(*join);
}

void Paths::stop_expecting(Join& join, LaneMask lanes) {
  join.expected &= ~lanes;
  if (join.arrived != 0 && join.arrived == join.expected) pass(join);
}

void Paths::pass(Join& join) {
  ready_.push_front({join.pc, join.arrived, join.outer, join.activation});
  join.expected &= ~std::exchange(join.arrived, 0);
  std::erase_if(occupied_, [&](const auto& other) { return other.get() == &join; });
}

}  // namespace gpulab::emulator
