#include "emulator/observers/uninitialised.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emulator/warp.hpp"

namespace gpulab::emulator {

void UninitialisedReads::accessed(const Access& access) {
  Region& region = *access.region;
  if (region.is_all_written()) return;

  Index newly_written = 0;
  for (const int lane : each(access.lanes)) {
    const auto written = region.written().subspan(access.offsets[lane], access.width);
    // A read that is partly written passes: compilers load padding, and lanes that nobody uses.
    if (access.reads() && written[0] == 0 && std::ranges::count(written, 1) == 0)
      report(access, lane);
    if (!access.writes()) continue;
    for (u8& flag : written) newly_written += 1 - std::exchange(flag, 1);
  }
  region.count_written(newly_written);
}

void UninitialisedReads::report(const Access& access, int lane) {
  const auto place = launch_.array_at(*access.region, access.offsets[lane], access.width);
  launch_.findings.report(
      {FindingKind::uninitialized_read, launch_.source(access.pc), place.first.name}, [&] {
        return fmt::format("{} {} {}, which nothing has written", access.warp->thread_name(lane),
                           verb(access.kind), place.first.element(place.second));
      });
}

}  // namespace gpulab::emulator
