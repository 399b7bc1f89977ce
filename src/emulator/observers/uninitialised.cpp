#include "emulator/observers/uninitialised.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emulator/warp.hpp"

namespace gpulab::emulator {

void UninitialisedReads::accessed(const Access& access) {
  Region& region = *access.region;
  if (region.is_all_written()) return;

  for (const int lane : each(access.lanes)) {
    const u32 offset = access.offsets[lane];
    // A read that is partly written passes: compilers load padding, and lanes that nobody uses.
    if (access.reads() && !region.is_any_written(offset, access.width)) report(access, lane);
    if (access.writes()) region.mark_written(offset, access.width);
  }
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
