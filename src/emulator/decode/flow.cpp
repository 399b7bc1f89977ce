#include "emulator/decode/flow.hpp"

#include <algorithm>

namespace gpulab::emulator {
namespace {

using Node = u32;
constexpr Node no_node = ~Node{0};

// One function's instructions, numbered from 0, and one more node for its exit.
class Graph {
 public:
  Graph(const std::vector<Op>& ops, Pc begin, Pc end)
      : exit_(end - begin),
        successors_(exit_ + 1),
        predecessors_(exit_ + 1),
        rank_(exit_ + 1, no_node) {
    const auto only_leaves = [&](Pc pc) { return ops[pc].leaves && !ops[pc].guard; };
    for (Pc pc = begin; pc < end; ++pc) {
      // Lanes that return early hold nobody up, so they must not push the join to the very end.
      auto next = successors_of(ops, pc);
      if (!std::ranges::all_of(next, only_leaves)) std::erase_if(next, only_leaves);
      for (const Pc successor : next) connect(pc - begin, successor - begin);
      if (only_leaves(pc)) connect(pc - begin, exit_);
    }

    // That, or an endless loop, can leave code with no way out. Its last instruction is given one.
    for (const Node last : std::vector(predecessors_[exit_])) rank_ancestors(last);
    for (Node node = exit_; node-- > 0;) {
      if (rank_[node] != no_node) continue;
      connect(node, exit_);
      rank_ancestors(node);
    }
    rank_[exit_] = static_cast<Node>(order_.size());
    std::ranges::reverse(order_);
  }

  // Cooper, Harvey and Kennedy's iteration, on the reversed graph. The exit's own entry is itself.
  std::vector<Node> post_dominators() const {
    std::vector<Node> dominator(exit_ + 1, no_node);
    dominator[exit_] = exit_;
    const auto common = [&](Node a, Node b) {
      while (a != b) rank_[a] < rank_[b] ? a = dominator[a] : b = dominator[b];
      return a;
    };
    for (bool changed = true; changed;) {
      changed = false;
      for (const Node node : order_) {
        Node meeting = no_node;
        for (const Node next : successors_[node]) {
          if (dominator[next] != no_node)
            meeting = meeting == no_node ? next : common(meeting, next);
        }
        changed = changed || dominator[node] != meeting;
        dominator[node] = meeting;
      }
    }
    return dominator;
  }

 private:
  void connect(Node from, Node to) {
    successors_[from].push_back(to);
    predecessors_[to].push_back(from);
  }

  // Appends them to order_ in post-order.
  void rank_ancestors(Node start) {
    constexpr Node visiting = no_node - 1;
    std::vector<std::pair<Node, std::size_t>> stack{{start, 0}};
    rank_[start] = visiting;
    while (!stack.empty()) {
      const Node node = stack.back().first;
      const std::size_t edge = stack.back().second++;
      if (edge == predecessors_[node].size()) {
        rank_[node] = static_cast<Node>(order_.size());
        order_.push_back(node);
        stack.pop_back();
      } else if (const Node before = predecessors_[node][edge]; rank_[before] == no_node) {
        rank_[before] = visiting;
        stack.emplace_back(before, 0);
      }
    }
  }

  Node exit_;
  std::vector<std::vector<Node>> successors_, predecessors_;
  std::vector<Node> rank_, order_;
};

}  // namespace

std::vector<Pc> successors_of(const std::vector<Op>& ops, Pc pc) {
  std::vector<Pc> next = ops[pc].targets;
  if (ops[pc].falls_through()) next.push_back(pc + 1);
  return next;
}

void find_rejoins(std::vector<Op>& ops, Pc begin, Pc end) {
  const auto dominators = Graph(ops, begin, end).post_dominators();
  for (Pc pc = begin; pc < end; ++pc) {
    const Pc rejoin = begin + dominators[pc - begin];
    ops[pc].rejoin = rejoin == end ? no_pc : rejoin;
  }
}

bool can_reach(const std::vector<Op>& ops, Pc from, Pc to) {
  std::vector<bool> seen(ops.size());
  for (std::vector<Pc> frontier{from}; !frontier.empty();) {
    const Pc pc = frontier.back();
    frontier.pop_back();
    if (pc == to) return true;
    if (seen[pc]) continue;
    seen[pc] = true;
    for (const Pc next : successors_of(ops, pc)) frontier.push_back(next);
  }
  return false;
}

}  // namespace gpulab::emulator
