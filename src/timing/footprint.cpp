#include "timing/footprint.hpp"

#include <bit>
#include <unordered_set>

#include "emulator/observers/coalescing.hpp"

namespace gpulab::timing {
namespace {

using emulator::sector_bytes;

void for_each_global_use(const BlockRecord& block, const auto& visit) {
  for (const WarpRecord& warp : block.warps) {
    for (const Request& request : warp.requests) {
      if (request.space == ptx::Space::global) std::ranges::for_each(warp.lines_of(request), visit);
    }
  }
}

// `buffers` is a map from where each starts.
auto& entry_for(u64 line, auto& buffers) {
  return *std::prev(buffers.upper_bound(line * line_bytes + line_bytes - 1));
}

double share_beyond(double capacity, double bytes) {
  return bytes > capacity ? 1 - capacity / bytes : 0;
}

// For each buffer, the share of one block's sectors that are used too by its neighbours, as far as
// those are so many blocks before it.
std::map<Address, double> shared_with_neighbours(const Sample& sample, double nearest,
                                                 double farthest) {
  std::vector<Index> near = sample.neighbours;
  std::erase_if(near, [&](Index block) {
    const auto distance = static_cast<double>(sample.typical.front() - block);
    return distance < nearest || distance > farthest;
  });
  if (near.empty()) return {};
  std::unordered_map<u64, u32> theirs;
  for (const BlockRecord* block : sample.records_of(near))
    for_each_global_use(*block, [&](const LineUse& use) { theirs[use.line] |= use.words; });
  std::map<Address, double> shared;
  std::map<Address, double> all;
  for (const BlockRecord* block : sample.records_of({sample.typical.front()})) {
    for_each_global_use(*block, [&](const LineUse& use) {
      const Address buffer = entry_for(use.line, block->buffers).first;
      const auto found = theirs.find(use.line);
      const u32 sectors = sectors_in(use.words);
      all[buffer] += std::popcount(sectors);
      if (found != theirs.end())
        shared[buffer] += std::popcount(sectors & with_partners(sectors_in(found->second)));
    });
  }
  for (auto& [buffer, sectors] : shared) sectors /= all[buffer];
  return shared;
}

}  // namespace

// Where L2 is in two halves, written data fill even less of it than others do: half, on an H100.
L2Contents::L2Contents(const GpuSpec& gpu, const Timings& timings)
    : capacity(timings.l2_share * static_cast<double>(gpu.l2_bytes)),
      local_capacity(std::max(timings.l2_share * capacity, static_cast<double>(gpu.l2_bytes) / 2)) {
}

double L2Contents::bytes_of(Address buffer) const {
  const auto found = buffers_.find(buffer);
  return found != buffers_.end() && streamed_ - found->second.first <= capacity
             ? found->second.second
             : 0;
}

void L2Contents::add(const std::map<Address, double>& used) {
  const double before = streamed_;
  for (const auto& [buffer, bytes] : used) streamed_ += bytes;
  for (const auto& [buffer, bytes] : used) buffers_[buffer] = {before, bytes};
  std::erase_if(buffers_,
                [&](const auto& entry) { return streamed_ - entry.second.first > capacity; });
}

Footprint::Footprint(const Sample& sample, const Records& replayed, double scale,
                     const std::vector<MachineOp>& ops, L2Contents& l2) {
  for (const BlockRecord* block : replayed) {
    for (const auto& [start, bytes] : block->buffers) buffers_[start].bytes = bytes;
    for (const WarpRecord& warp : block->warps) add(warp, ops);
  }
  for (Line& line : lines_) line.is_alone = !place_of_line_.contains(line.address ^ 1);

  std::map<Address, double> used;
  double all_used = 0;
  double all_lines = 0;
  for (const auto& [start, buffer] : buffers_) {
    all_used += used[start] = std::min(scale * buffer.lines, static_cast<double>(buffer.bytes));
    all_lines += buffer.lines;
  }
  if (all_lines > 0) crowding_ *= std::clamp(all_used / all_lines, 1.0, sample.sharers());

  // Those count that run with a block, or so shortly before that L2 has not forgotten them.
  const double wave = sample.sharers() * static_cast<double>(sample.resident);
  const double blocks_in_l2 = l2.capacity * static_cast<double>(replayed.size()) / all_lines;
  auto shared = all_used > l2.capacity
                    ? shared_with_neighbours(sample, 1, std::max(wave, blocks_in_l2))
                    : std::map<Address, double>{};
  const double all = scale * static_cast<double>(replayed.size());
  auto shared_with_any = shared_with_neighbours(sample, 1, all);
  auto shared_with_older = shared_with_neighbours(sample, 2, all);
  for (auto& [start, buffer] : buffers_) {
    const auto size = static_cast<double>(buffer.bytes);
    const double own = 1 - shared[start];
    const double lost = share_beyond(l2.capacity, used[start]);
    const double absent = 1 - std::min(1.0, l2.bytes_of(start) / used[start]);
    // The first use of each byte goes to DRAM, and a later one does if L2 has lost it since.
    const auto chance = [&](double asked, double first, double later) {
      return asked == 0
                 ? 0
                 : (first * std::min(asked, size) + later * std::max(0.0, own * asked - size)) /
                       asked;
    };
    // What is only written is not kept in preference to what streams past it.
    const double pushed_out = share_beyond(l2.capacity, all_used);
    buffer.fate = {chance(scale * buffer.read, absent, lost),
                   chance(scale * buffer.written, 1, pushed_out), pushed_out * own};
    // Blocks that follow one another start together, so they all wait for a line that is new.
    const double users = scale * buffer.read / size;
    buffer.fate.is_on_its_way =
        absent * (shared_with_any[start] - shared_with_older[start]) * std::min(1.0, wave / users);
  }
  l2.add(used);

  const double resident_share = 1.0 * sample.resident / sample.share;
  const double lost = share_beyond(l2.local_capacity, local_bytes_ * scale * resident_share);
  local_fate_ = {lost, lost, lost};
}

void Footprint::add(const WarpRecord& warp, const std::vector<MachineOp>& ops) {
  std::vector<u32>& places = places_[&warp];
  places.resize(warp.lines.size());
  std::vector<bool> local_words;
  for (const Request& request : warp.requests) {
    const Pc pc = warp.pcs[request.step];
    for (u32 k = request.first_line; k < request.first_line + request.line_count; ++k) {
      const LineUse& use = warp.lines[k];
      if (request.space == ptx::Space::local) {
        local_words.resize(std::max<std::size_t>(local_words.size(), use.line + 1));
        local_words[use.line] = true;
      }
      if (request.space != ptx::Space::global) continue;
      Buffer& buffer = entry_for(use.line, buffers_).second;
      const auto [entry, is_new] = place_of_line_.try_emplace(use.line, lines_.size());
      if (is_new) lines_.push_back({use.line, &buffer.fate});
      Line& line = lines_[places[k] = entry->second];
      const auto bytes = [&](u32 now, u32 before) {
        return warp.weight(pc) * sector_bytes * std::popcount(now & ~before);
      };
      if (is_new) buffer.lines += warp.weight(pc) * line_bytes;
      if (ops[pc].role != Role::store) {
        buffer.read +=
            bytes(with_partners(sectors_in(use.words)), with_partners(sectors_in(line.read_words)));
        line.read_words |= use.words;
      }
      if (ops[pc].role == Role::store || ops[pc].role == Role::atomic) {
        buffer.written += bytes(sectors_in(use.words), sectors_in(line.written_words));
        line.written_words |= use.words;
      }
    }
  }
  local_bytes_ += static_cast<double>(line_bytes * std::ranges::count(local_words, true));
}

}  // namespace gpulab::timing
