#include "timing/machine_code.hpp"

#include <ranges>
#include <set>

#include "timing/lowering.hpp"
#include "timing/unrolling.hpp"

namespace gpulab::timing {
namespace {

// Keeps the order of the source, but wherever the next instruction would have to wait, puts a later
// one there that need not. So loads start early, as far as registers and earlier stores allow, but
// no earlier than is of use.
class ListScheduler {
 public:
  ListScheduler(const std::vector<MachineOp>& ops, std::span<const Pc> pcs, int registers,
                const Timings& timings)
      : timings_(timings), free_registers_(registers - 5) {
    for (const Pc pc : pcs) add(ops[pc]);
    free_registers_ = std::max(8, free_registers_ - static_cast<int>(carried_.size()));
    find_latest_starts();
  }

  std::vector<u32> order() {
    std::vector<u32> order;
    for (u32 first = 0; order.size() < nodes_.size();) {
      while (nodes_[first].is_placed) ++first;
      place(order.emplace_back(choose(first)));
    }
    return order;
  }

 private:
  struct Node {
    const MachineOp* op;
    std::vector<std::pair<u32, bool>> followers;  // And whether each needs the result.
    std::vector<u32> inputs;
    std::optional<u32> base_writer;
    int awaited = 0;
    double ready = 0;
    double latest_start = 0;  // That does not lengthen the longest chain of results.
    bool is_placed = false;
    int registers = 0;  // That it holds until its result is first used.
  };

  void follow(u32 earlier, bool needs_result) {
    nodes_[earlier].followers.emplace_back(nodes_.size() - 1, needs_result);
    ++nodes_.back().awaited;
    if (needs_result) nodes_.back().inputs.push_back(earlier);
  }

  void add(const MachineOp& op) {
    const auto index = static_cast<u32>(nodes_.size());
    nodes_.push_back({&op});
    if (op.base && writer_.contains(*op.base)) nodes_.back().base_writer = writer_[*op.base];
    for (const u32 plane : op.reads) {
      writer_.contains(plane) ? follow(writer_[plane], true) : void(carried_.insert(plane));
    }
    for (const u32 plane : op.writes) {
      for (const u32 reader : std::exchange(readers_[plane], {})) follow(reader, false);
      if (writer_.contains(plane)) follow(writer_[plane], false);
      writer_[plane] = index;
    }
    for (const u32 plane : op.reads) readers_[plane].push_back(index);

    const bool is_store = op.role == Role::store || op.role == Role::atomic ||
                          op.role == Role::async_copy || op.skips_l1;
    if ((!is_store && op.role != Role::load) || op.is_read_only) return;
    const ptx::Space space = op.space == ptx::Space::generic ? ptx::Space::global : op.space;
    std::vector<u32>& stores = stores_[space];
    const auto last_rival = std::ranges::find_if(stores | std::views::reverse, [&](u32 store) {
      return is_store || may_overlap(nodes_[store], nodes_.back());
    });
    if (last_rival != stores.rend()) follow(*last_rival, false);
    if (!is_store) return loads_[space].push_back(index);
    for (const u32 load : std::exchange(loads_[space], {})) follow(load, false);
    stores.push_back(index);
  }

  // Two accesses of one space may, unless they are at different distances from the same address.
  static bool may_overlap(const Node& a, const Node& b) {
    return !a.op->base || a.op->base != b.op->base || a.base_writer != b.base_writer ||
           a.op->offset == b.op->offset;
  }

  void find_latest_starts() {
    double earliest = 0;
    for (Node& node : nodes_ | std::views::reverse) {
      for (const auto& [follower, needs_result] : node.followers)
        node.latest_start =
            std::min(node.latest_start,
                     nodes_[follower].latest_start - (needs_result ? latency_of(*node.op) : 0));
      earliest = std::min(earliest, node.latest_start);
    }
    for (Node& node : nodes_) node.latest_start -= earliest;
  }

  // Work on a load's result takes about twice its registers again.
  bool may_move_up(const Node& node, const Node& stalled) const {
    if (node.is_placed || node.awaited > 0) return false;
    return node.op->role != Role::load ||
           (3 * std::ssize(node.op->writes) <= free_registers_ &&
            node.latest_start < stalled.latest_start + latency_of(*node.op) / 2);
  }

  u32 choose(u32 first) const {
    constexpr u32 window = 400;
    u32 best = first;
    const u32 end = std::min<u32>(nodes_.size(), first + window);
    for (u32 k = first + 1; k < end && nodes_[best].ready > now_; ++k) {
      const Node& node = nodes_[k];
      if (node.ready < nodes_[best].ready && may_move_up(node, nodes_[first])) best = k;
    }
    return best;
  }

  double latency_of(const MachineOp& op) const {
    if (op.role == Role::merged || op.role == Role::skip) return 0;
    if (op.role == Role::shuffle || op.space == ptx::Space::shared) return timings_.shared_latency;
    return op.accesses_memory() ? timings_.l2_latency : op.latency;
  }

  void place(u32 index) {
    Node& node = nodes_[index];
    node.is_placed = true;
    const double start = std::max(now_, node.ready);
    if (node.op->role != Role::merged) now_ = start + node.op->slots;
    if (node.op->role == Role::load)
      free_registers_ -= node.registers = static_cast<int>(node.op->writes.size());
    for (const u32 input : node.inputs)
      free_registers_ += std::exchange(nodes_[input].registers, 0);
    for (const auto& [follower, needs_result] : node.followers) {
      --nodes_[follower].awaited;
      if (needs_result)
        nodes_[follower].ready = std::max(nodes_[follower].ready, start + latency_of(*node.op));
    }
  }

  const Timings& timings_;
  std::vector<Node> nodes_;
  std::map<u32, u32> writer_;
  std::set<u32> carried_;  // Registers that were set before these instructions.
  std::map<u32, std::vector<u32>> readers_;
  std::map<ptx::Space, std::vector<u32>> loads_, stores_;
  int free_registers_;
  double now_ = 0;
};

bool stays_in_place(const MachineOp& op) {
  return op.hides_branch || (op.role >= Role::commit_copies && op.role != Role::skip);
}

}  // namespace

MachineCode::MachineCode(const emulator::Code& code, int registers, Spills spills,
                         const GpuSpec& gpu, const Timings& timings)
    : ops_(lower(code, spills, gpu, timings)),
      planes_(unroll_loops(code, ops_)),
      registers_(registers),
      spills_(spills),
      timings_(timings) {}

const std::vector<u32>& MachineCode::order_of(std::span<const Pc> pcs) {
  if (const auto known = orders_.find(pcs); known != orders_.end()) return known->second;
  return orders_[{pcs.begin(), pcs.end()}] = ListScheduler(ops_, pcs, registers_, timings_).order();
}

std::vector<Step> MachineCode::steps_of(const WarpRecord& record) {
  std::vector<Pc> pcs = record.pcs;
  std::vector<Step> steps(pcs.size());
  for (u32 k = 0, turn = 0; k < pcs.size(); ++k) {
    const MachineOp& op = ops_[pcs[k]];
    const bool jumps = k + 1 < pcs.size() && pcs[k + 1] != pcs[k] + 1;
    if (turn < op.copies.size()) pcs[k] = op.copies[turn];
    if (op.ends_turn) turn = jumps && turn < op.copies.size() ? turn + 1 : 0;
    steps[k] = {.pc = pcs[k], .jumps = jumps};
  }
  for (u32 k = 0; k < record.requests.size(); ++k) steps[record.requests[k].step].request = k;

  std::vector<Step> unordered;
  for (u32 first = 0, end = 0; first < pcs.size(); first = ++end) {
    while (end < pcs.size() && !stays_in_place(ops_[pcs[end]])) ++end;
    unordered.assign(steps.begin() + first, steps.begin() + end);
    for (u32 k = first; const u32 position : order_of(std::span(pcs).subspan(first, end - first)))
      steps[k++] = unordered[position];
  }
  return steps;
}

}  // namespace gpulab::timing
