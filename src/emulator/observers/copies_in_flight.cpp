#include "emulator/observers/copies_in_flight.hpp"

#include "emulator/block.hpp"

namespace gpulab::emulator {

void CopiesInFlight::block_started(const Block& block) {
  blocks_.resize(std::max(blocks_.size(), block.slot() + 1));
  blocks_[block.slot()] = {};
}

[[gnu::noinline]] void CopiesInFlight::accessed(const Access& access) {
  if (access.space() != ptx::Space::shared) return;
  Flights& flights = blocks_[access.warp->block().slot()];
  if (flights.count == 0 && access.stage != Stage::issued) return;
  flights.by_word.resize(ceil_div(access.region->size(), 4));
  for (const int lane : each(access.lanes)) {
    const Index thread = access.warp->thread(lane);
    for (u32 word = access.offsets[lane] / 4; 4 * word < access.offsets[lane] + access.width;
         ++word) {
      Flight& flight = flights.by_word[word];
      if (access.stage == Stage::landed) {
        flights.land(word);
      } else if (flight.pc != no_pc) {
        report(access, lane, flight);
      } else if (access.stage == Stage::issued) {
        flight = {access.pc, thread};
        ++flights.count;
        flights.words_by_thread[thread].push_back(word);
      }
    }
  }
  if (flights.count == 0) flights.words_by_thread.clear();
}

void CopiesInFlight::copies_tied(const Warp& warp, LaneMask lanes, u32 mbarrier) {
  Flights& flights = blocks_[warp.block().slot()];
  for (const int lane : each(lanes)) {
    for (const u32 word : std::exchange(flights.words_by_thread[warp.thread(lane)], {})) {
      if (flights.by_word[word].thread == warp.thread(lane))
        flights.words_by_mbarrier[mbarrier].push_back(word);
    }
  }
}

void CopiesInFlight::phase_awaited(const Warp& warp, u32 mbarrier) {
  Flights& flights = blocks_[warp.block().slot()];
  for (const u32 word : std::exchange(flights.words_by_mbarrier[mbarrier], {})) flights.land(word);
}

void CopiesInFlight::report(const Access& access, int lane, const Flight& flight) {
  const auto place = launch_.array_at(*access.region, access.offsets[lane], access.width);
  launch_.findings.report(
      {FindingKind::shared_race, launch_.source(access.pc), place.first.name,
       launch_.source(flight.pc), Severity::error, Clue::copy_in_flight},
      [&] {
        return fmt::format(
            "{} {} {} while the asynchronous copy that {} issued at {} is still writing it. Wait "
            "for that copy first; a barrier alone does not",
            access.warp->thread_name(lane), verb(access.kind), place.first.element(place.second),
            launch_.thread_name(access.warp->block().index(), flight.thread),
            launch_.line_name(flight.pc, access.pc));
      });
}

}  // namespace gpulab::emulator
