#include "results/nearest_row.hpp"

#include <algorithm>

namespace gpulab {

NearestRow::NearestRow(std::span<const Result> rows) {
  for (const Result& row : rows) variants_[{row.lab, row.variant}].rows.push_back(&row);
}

const Result* NearestRow::to(const Result& row) {
  constexpr std::size_t most_compared = 64;
  const auto variant = variants_.find({row.lab, row.variant});
  if (variant == variants_.end()) return nullptr;

  Group* group = &variant->second;
  for (const Param& param : row.params) {
    if (group->rows.size() <= most_compared) break;
    if (Group* const part = group->part_with(param)) group = part;
  }
  // If there are still many, they all match the same parameters.
  const auto latest = std::span(group->rows).last(std::min(most_compared, group->rows.size()));
  return *std::ranges::max_element(latest.rbegin(), latest.rend(), {}, [&](const Result* other) {
    return std::ranges::count_if(row.params, [&](const Param& param) {
      return std::ranges::find(other->params, param) != other->params.end();
    });
  });
}

NearestRow::Group* NearestRow::Group::part_with(const Param& param) {
  if (split_by.insert(param.name).second) {
    for (const Result* row : rows) {
      const Value* const value = find(row->params, param.name);
      if (value == nullptr) continue;
      std::unique_ptr<Group>& part = parts[{param.name, *value}];
      if (!part) part = std::make_unique<Group>();
      part->rows.push_back(row);
    }
  }
  const auto found = parts.find(param);
  return found == parts.end() ? nullptr : found->second.get();
}

}  // namespace gpulab
