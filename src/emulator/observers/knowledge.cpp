#include "emulator/observers/knowledge.hpp"

#include <algorithm>

namespace gpulab::emulator {

Knowledge KnowledgeGraph::learn(const Fact& fact, Knowledge before) {
  nodes_.push_back({&facts_.emplace_back(fact), {before, nothing}});
  return static_cast<Knowledge>(nodes_.size() - 1);
}

Knowledge KnowledgeGraph::merge(Knowledge a, Knowledge b) {
  const auto includes = [&](Knowledge whole, Knowledge part) {
    return part == nothing || part == whole || std::ranges::count(nodes_[whole].links, part) > 0;
  };
  if (includes(a, b)) return a;
  if (includes(b, a)) return b;
  // The lanes of a warp tend to make the same merge, one after the other.
  if (nodes_.back().links != std::array{b, a}) nodes_.push_back({nullptr, {b, a}});
  return static_cast<Knowledge>(nodes_.size() - 1);
}

bool KnowledgeGraph::Search::covers(const KnowledgeGraph& graph, Knowledge root, u32 asking_block,
                                    ThreadId thread, Time time) {
  if (root == nothing) return false;
  if (root != root_) {
    *this = {};
    root_ = root;
    frontier_.push_back(root);
  }
  const auto settles = [&](const Fact& fact) {
    if (fact.stays_in_block && asking_block != block_of(thread)) return false;
    return time < fact.block_time ||
           (fact.warp == warp_of(thread) && time < fact.lane_times[lane_of(thread)]);
  };

  const auto [first, last] = facts_.equal_range(block_of(thread));
  if (std::any_of(first, last, [&](const auto& entry) { return settles(*entry.second); }))
    return true;

  while (!frontier_.empty()) {
    const Node& node = graph.nodes_[frontier_.front()];
    frontier_.pop_front();
    for (const Knowledge link : node.links) {
      if (link != nothing && seen_.insert(link).second) frontier_.push_back(link);
    }
    if (node.fact == nullptr) continue;
    const u32 block = block_of(node.fact->warp * warp_size);
    facts_.emplace(block, node.fact);
    if (block == block_of(thread) && settles(*node.fact)) return true;
  }
  return false;
}

}  // namespace gpulab::emulator
