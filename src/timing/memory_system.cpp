#include "timing/memory_system.hpp"

#include <bit>

#include "core/random.hpp"
#include "emulator/observers/coalescing.hpp"
#include "timing/hot_spots.hpp"

namespace gpulab::timing {
namespace {

// In cycles: how far a warp may run ahead of L1, and its stores ahead of L2 and DRAM.
constexpr double l1_queue = 32;
constexpr double port_queue = 128;
constexpr double far_queue = 600;

constexpr double least_global_wavefronts = 1.5;  // Its addresses are twice as wide as shared ones.
constexpr double constant_cycles = 2;            // For each address.
constexpr double sectors_in_a_cycle = 3;         // From L2 to an SM. The other way it is one.
constexpr double least_l2_sectors = 1.6;         // A request for fewer costs as much.

// An atomic that shared memory lacks is a loop round atomicCAS, in which one lane a word wins.
constexpr double cycles_to_win = 60;
constexpr double cycles_to_retry = 115;

}  // namespace

MemorySystem::MemorySystem(const GpuSpec& gpu, const Timings& timings,
                           const Surroundings& surroundings, const Footprint& footprint)
    : timings_(timings),
      surroundings_(surroundings),
      footprint_(footprint),
      read_cycles_(surroundings.sharers * gpu.clock_ghz * emulator::sector_bytes /
                   timings.l2_read_gbs),
      write_cycles_(read_cycles_ * timings.l2_read_gbs / timings.l2_write_gbs),
      atomic_cycles_(surroundings.sharers * gpu.clock_ghz / timings.l2_atomics *
                     surroundings.atomic_crowding),
      dram_(gpu, timings, surroundings.sharers),
      global_lines_(footprint.lines().size()) {}

double MemorySystem::random() {
  return (static_cast<double>(random_bits(1, draws_++) >> 40) + 0.5) * 0x1p-24;
}

MemorySystem::Answer MemorySystem::serve(const MachineOp& op, const Request& request,
                                         const Asker& asker, double now) {
  if (request.space == ptx::Space::shared) return in_shared(op, request, asker, now);
  if (request.space != ptx::Space::constant)
    return through_l1(op, request.space, asker.record.lines_of(request),
                      asker.places.data() + request.first_line, request.wavefronts, asker, now);
  const double cycles = op.is_uniform ? 0 : constant_cycles * request.wavefronts;
  const double start = constant_.serve(now, cycles);
  return {{start + cycles + timings_.shared_latency + 3, Wait::constant},
          {start - l1_queue, Wait::constant}};
}

MemorySystem::Answer MemorySystem::shuffle(double now) {
  const double start = l1_.serve(now, 1);
  return {{start + timings_.shared_latency + 1, Wait::shared}, {start - l1_queue, Wait::shared}};
}

MemorySystem::Answer MemorySystem::spill(const MachineOp& op, u32 word, const Asker& asker,
                                         double now) {
  const LineUse use{word, ~u32{0}};
  return through_l1(op, ptx::Space::local, {&use, 1}, &word, 1, asker, now);
}

MemorySystem::Answer MemorySystem::in_shared(const MachineOp& op, const Request& request,
                                             const Asker& asker, double now) {
  const double wavefronts = std::max<int>(op.least_wavefronts, request.wavefronts);
  const double start = l1_.serve(now, wavefronts);
  Answer answer{{start + timings_.shared_latency + 2 * (wavefronts - 1), Wait::shared},
                {start - l1_queue, Wait::shared}};
  if (request.line_count == 0) return answer;
  for (const LineUse& word : asker.record.lines_of(request)) {
    double& free_at = shared_words_[{asker.block, word.line}];
    free_at = std::max(free_at, start) + cycles_to_win * word.passes;
    answer.result.delay_to(
        {std::max(free_at, start + cycles_to_retry * (word.passes - 1.0 / 3)), Wait::atomics});
  }
  l1_.serve(now, 2 * wavefronts * (answer.result.time - start) / cycles_to_retry);
  answer.resumption = answer.result;
  return answer;
}

MemorySystem::Answer MemorySystem::through_l1(const MachineOp& op, ptx::Space space,
                                              std::span<const LineUse> uses, const u32* places,
                                              double wavefronts, const Asker& asker, double now) {
  const double cycles = std::max(least_global_wavefronts, wavefronts);
  const double start = l1_.serve(now, cycles);
  Answer answer{{start + timings_.l1_latency + 2 * (wavefronts - 1), Wait::l1},
                {start - l1_queue, Wait::l1}};
  for (const LineUse& use : uses) {
    const Target target = target_of(space, use, *places++, asker.warp);
    if (op.role == Role::store) {
      store(target, use, start);
    } else {
      answer.result.delay_to(op.role == Role::atomic
                                 ? update(op, target, use, start)
                                 : load(target, sectors_in(use.words), op.skips_l1, start));
    }
  }
  if (op.role != Role::store && op.role != Role::atomic) return answer;
  answer.resumption.delay_to({port_.free_at - port_queue, Wait::l2});
  answer.resumption.delay_to({l2_.free_at - far_queue, Wait::l2});
  answer.resumption.delay_to({dram_.server().free_at - 4 * far_queue, Wait::dram});
  if (op.role == Role::atomic)
    answer.resumption.delay_to({atomics_.free_at - far_queue, Wait::atomics});
  return answer;
}

MemorySystem::Target MemorySystem::target_of(ptx::Space space, const LineUse& use, u32 place,
                                             int warp) {
  if (space == ptx::Space::global) return {global_lines_[place], footprint_.lines()[place]};
  local_lines_.resize(std::max<std::size_t>(local_lines_.size(), warp + 1));
  std::vector<Cached>& stack = local_lines_[warp];
  stack.resize(std::max<std::size_t>(stack.size(), use.line + 1));
  // Each visit to L2 takes its own chance.
  stack[use.line].l2_clock = Cached{}.l2_clock;
  return {stack[use.line],
          {.fate = &footprint_.local_fate(), .read_words = use.words, .written_words = use.words}};
}

// Each cache drops its oldest line.
void MemorySystem::keep_in_l1(Cached& cached) {
  if (l1_clock_ - cached.l1_clock < static_cast<double>(surroundings_.l1_bytes)) return;
  cached.l1_clock = l1_clock_ += line_bytes;
  cached.in_l1 = 0;
}

void MemorySystem::keep_in_l2(Cached& cached) {
  if (l2_clock_ - cached.l2_clock < surroundings_.l2_bytes) return;
  cached.l2_clock = l2_clock_ += footprint_.crowding();
  cached.in_l2 = cached.dirty = 0;
  cached.luck = static_cast<float>(random());
}

Arrival MemorySystem::load(const Target& target, u32 sectors, bool skips_l1, double now) {
  Cached& cached = target.cached;
  if (!skips_l1) {
    keep_in_l1(cached);
    sectors &= ~std::exchange(cached.in_l1, cached.in_l1 | sectors);
    if (sectors == 0) return cached.arrival;
  }
  const double count = std::popcount(sectors);
  const double sent = port_.serve(now, std::max(1.0, count / sectors_in_a_cycle));
  const double start = l2_.serve(sent, std::max(least_l2_sectors, count) * read_cycles_);
  cached.arrival.delay_to(fetch(target, sectors, start));
  return cached.arrival;
}

Arrival MemorySystem::fetch(const Target& target, u32 sectors, double now) {
  Cached& cached = target.cached;
  keep_in_l2(cached);
  const u32 missing = with_partners(sectors & ~cached.in_l2);
  cached.in_l2 |= missing;
  if (const Fate& fate = *target.line.fate; missing == 0 || cached.luck >= fate.is_fetched) {
    return missing != 0 && cached.luck < fate.is_on_its_way
               ? Arrival{now + timings_.dram_latency, Wait::dram}
               : Arrival{now + timings_.l2_latency, Wait::l2};
  }
  const double cycles = dram_.cycles_to_read(
      std::popcount(missing),
      target.line.is_alone &&
          std::popcount(with_partners(sectors_in(target.line.read_words))) <= 2);
  return {dram_.move(now, cycles, 0, random()), Wait::dram};
}

// Stores go through L1 to L2, where a request that is not of a whole line costs a sector more.
void MemorySystem::store(const Target& target, const LineUse& use, double now) {
  const u32 sectors = sectors_in(use.words);
  const double count = std::popcount(sectors);
  keep_in_l1(target.cached);
  target.cached.in_l1 |= sectors;
  const double sent = port_.serve(now, std::max(2.0, count));
  const double cost = (count + (use.words == ~u32{0} ? 0 : 1)) * write_cycles_;
  write_back(target, sectors, l2_.serve(sent, cost * surroundings_.store_crowding));
}

Arrival MemorySystem::update(const MachineOp& op, const Target& target, const LineUse& use,
                             double now) {
  const double sent = port_.serve(now, std::max<double>(2, use.passes));
  const double start = atomics_.serve(sent, turns_of(op, use, timings_) * atomic_cycles_);
  Arrival arrival = fetch(target, sectors_in(use.words), start);
  arrival.delay_to({start + atomic_round_trips * timings_.l2_latency, Wait::atomics});
  write_back(target, sectors_in(use.words), start);
  return arrival;
}

// DRAM takes only whole sectors, so one that stays partly written has to be read first.
void MemorySystem::write_back(const Target& target, u32 sectors, double now) {
  Cached& cached = target.cached;
  const Footprint::Line& line = target.line;
  keep_in_l2(cached);
  sectors &= ~std::exchange(cached.dirty, cached.dirty | sectors);
  const u32 partial = sectors & ~whole_sectors_in(line.written_words) & ~cached.in_l2;
  cached.in_l2 |= sectors;
  if (sectors == 0 || cached.luck >= line.fate->is_written_back) return;
  const bool is_dropped = cached.luck < line.fate->is_dropped_early;
  const bool is_alone = is_dropped && std::popcount(sectors_in(line.written_words)) == 1;
  const double reading =
      is_dropped && partial != 0
          ? dram_.cycles_to_read(std::popcount(with_partners(partial)), is_alone && line.is_alone)
          : 0;
  dram_.move(now, reading, dram_.cycles_to_write(std::popcount(sectors), is_alone), 1);
}

double MemorySystem::done_at() const {
  return std::max({port_.free_at, l2_.free_at, atomics_.free_at, dram_.server().free_at});
}

std::vector<std::pair<Bottleneck, double>> MemorySystem::busy_cycles() const {
  return {{Bottleneck::dram, dram_.server().busy},
          {Bottleneck::atomics, atomics_.busy},
          {Bottleneck::l2, std::max(l2_.busy, port_.busy)},
          {Bottleneck::l1, l1_.busy},
          {Bottleneck::constant, constant_.busy}};
}

}  // namespace gpulab::timing
