#include "timing/recording.hpp"

#include "emulator/block.hpp"
#include "emulator/observers/banks.hpp"
#include "emulator/observers/coalescing.hpp"
#include "timing/loop_skipper.hpp"

namespace gpulab::timing {

using emulator::Access;
using emulator::each;
using emulator::Warp;

void BlockRecord::block_started(const emulator::Block& block) {
  const std::vector<Index> never(ops_.size());
  warps.assign(block.warps().size(), {.executed = never, .recorded = never});
  swaps.clear();
  allowances_.assign(warps.size(), {allowance_, allowance_ / 2});
}

// Code that is new to the warp renews its allowance, so what follows a long loop is not lost.
void BlockRecord::stepping(Warp& warp) {
  WarpRecord& record = warps[warp.index()];
  Allowance& allowance = allowances_[warp.index()];
  ++record.instructions;
  if (record.executed[warp.pc()]++ == 0 && allowance.left <= 0)
    allowance = {allowance.next + 1, allowance.next / 2};
  is_recording_ = allowance.left > 0;
  if (!is_recording_) return skipper != nullptr ? skipper->consider(warp, record) : void();
  --allowance.left;
  ++record.recorded[warp.pc()];
  record.pcs.push_back(warp.pc());
}

Request* BlockRecord::request_of(const Warp& warp, Pc pc, ptx::Space space) {
  if (!is_recording_ || pc != warp.pc() || !ops_[pc].accesses_memory()) return nullptr;
  WarpRecord& record = warps[warp.index()];
  const auto step = static_cast<u32>(record.pcs.size() - 1);
  if (record.requests.empty() || record.requests.back().step != step)
    record.requests.push_back(
        {.step = step, .space = space, .first_line = static_cast<u32>(record.lines.size())});
  return &record.requests.back();
}

LineUse& BlockRecord::use_of(WarpRecord& record, u64 line) {
  Request& request = record.requests.back();
  for (std::size_t k = record.lines.size(); k-- > request.first_line;) {
    if (record.lines[k].line == line) return record.lines[k];
  }
  ++request.line_count;
  return record.lines.emplace_back(LineUse{line});
}

void BlockRecord::accessed(const Access& access) {
  const bool retries = ops_[access.pc].retries && access.space() == ptx::Space::global;
  for (const int lane : each(retries ? access.changed : 0))
    ++swaps[access.region->start() + access.offsets[lane]];
  Request* const request = request_of(*access.warp, access.pc, access.space());
  if (request == nullptr) return;
  WarpRecord& record = warps[access.warp->index()];
  if (access.space() != request->space) return;
  if (access.space() == ptx::Space::shared) return add_shared(record, access);
  if (access.space() == ptx::Space::constant) {
    request->wavefronts += emulator::Touched(access, access.width).count();
    return;
  }
  buffers.try_emplace(access.region->start(), access.region->size());
  const Index lines_before = request->line_count;
  add_lines(record, access);
  allowances_[access.warp->index()].left -= request->line_count - lines_before;
  // L1 has the banks of shared memory, and looks up about four lines a cycle.
  const bool is_dense = request->line_count <= (access.width + 3) / 4;
  request->wavefronts +=
      is_dense || access.kind == emulator::AccessKind::atomic
          ? request->line_count
          : std::max(emulator::bank_cost(access).wavefronts, ceil_div(request->line_count, 4));
}

void BlockRecord::add_lines(WarpRecord& record, const Access& access) const {
  const u32 words = (1U << (access.width + 3) / 4) - 1;
  const MachineOp& op = ops_[access.pc];
  LineUse* latest = nullptr;  // Neighbouring lanes mostly share a line.
  for (const int lane : each(access.lanes)) {
    const Address address = access.region->start() + access.offsets[lane];
    if (latest == nullptr || latest->line != address / line_bytes)
      latest = &use_of(record, address / line_bytes);
    latest->words |= words << address % line_bytes / 4;
  }
  if (access.kind != emulator::AccessKind::atomic) return;
  std::map<Address, u8> lanes_by_sector;
  for (const int lane : each(access.lanes)) {
    const auto alike =
        emulator::lanes_where([&](int i) { return access.offsets[i] == access.offsets[lane]; });
    u8& most =
        lanes_by_sector[(access.region->start() + access.offsets[lane]) / emulator::sector_bytes];
    most = std::max<u8>(most, op.is_combined ? 1 : std::popcount(alike & access.lanes));
  }
  for (const auto& [sector, lanes] : lanes_by_sector) {
    LineUse& use = use_of(record, sector / emulator::sectors_per_line);
    const u32 words_of_sector = use.words >> 8 * (sector % emulator::sectors_per_line) & 0xff;
    use.passes += access.width == 8 && std::popcount(words_of_sector) > 4 ? lanes + 1 : lanes;
    if (lanes > use.longest)
      std::tie(use.longest, use.sector) = std::pair{lanes, sector % emulator::sectors_per_line};
  }
}

void BlockRecord::add_shared(WarpRecord& record, const Access& access) const {
  const MachineOp& op = ops_[access.pc];
  Request& request = record.requests.back();
  const bool is_swap_loop = op.role == Role::atomic && (op.adds_floats || access.width == 8);
  if (op.role != Role::atomic || !(is_swap_loop || op.counts_up || op.is_combined)) {
    request.wavefronts += emulator::bank_cost(access).wavefronts;
    return;
  }
  // Lanes that want one word then go through the banks together, as those of a load do.
  Access together = access;
  together.kind = emulator::AccessKind::load;
  request.wavefronts += emulator::bank_cost(together).wavefronts;
  for (const int lane : each(is_swap_loop ? access.lanes : 0)) {
    ++use_of(record, access.offsets[lane]).passes;
    if (op.is_combined) break;
  }
}

// The stacks of a warp's threads are interleaved, so one word of all of them is a line.
void BlockRecord::stack_accessed(const emulator::StackAccess& access) {
  Request* const request = request_of(access.warp, access.warp.pc(), ptx::Space::local);
  if (request == nullptr || request->space != ptx::Space::local) return;
  WarpRecord& record = warps[access.warp.index()];
  for (emulator::LaneMask rest = access.lanes; rest != 0;) {
    const u32 word = access.offsets[emulator::first_lane(rest)] / 4;
    const auto alike =
        rest & emulator::lanes_where([&](int i) { return access.offsets[i] / 4 == word; });
    for (u32 k = 0; k < (access.width + 3) / 4; ++k) use_of(record, word + k).words |= alike;
    rest &= ~alike;
  }
  request->wavefronts = std::max<Index>((access.width + 3) / 4, ceil_div(request->line_count, 4));
  allowances_[access.warp.index()].left -= request->line_count;
}

Index BlockRecord::instructions() const {
  Index count = 0;
  for (const WarpRecord& warp : warps) count += warp.instructions;
  return count;
}

Index BlockRecord::size() const {
  Index count = 0;
  for (const WarpRecord& warp : warps) count += std::ssize(warp.pcs) + std::ssize(warp.lines);
  return count;
}

}  // namespace gpulab::timing
