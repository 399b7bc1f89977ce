#pragma once

#include <functional>
#include <map>
#include <ranges>
#include <vector>

namespace gpulab {

// Gathers the items that have the same key. Groups keep the order in which they first appear.
template <class Range, class KeyOf>
auto grouped_by(Range&& items, KeyOf key_of) {
  using Item = std::ranges::range_value_t<Range>;
  std::map<std::decay_t<std::invoke_result_t<KeyOf, const Item&>>, std::size_t> places;
  std::vector<std::vector<Item>> groups;
  for (const Item& item : items) {
    const auto [place, is_new] = places.emplace(std::invoke(key_of, item), groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).push_back(item);
  }
  return groups;
}

// The first of each set of equal items, in order.
template <class Item>
std::vector<Item> distinct(const std::vector<Item>& items) {
  std::vector<Item> firsts;
  for (auto& group : grouped_by(items, std::identity{})) firsts.push_back(std::move(group.front()));
  return firsts;
}

}  // namespace gpulab
