#include "emulator/observers/origin.hpp"

#include "emulator/block.hpp"

namespace gpulab::emulator {

void report_undefined(const Origin& origin, const Warp& warp, std::string_view use) {
  using enum Origin::Kind;
  const Launch& launch = warp.launch();
  const Pc here = warp.users_pc();
  const Pc pc = origin.pc == no_pc ? here : origin.pc;
  Findings::Cause cause{FindingKind::uninitialized_read, launch.source(pc)};
  std::pair<ArrayView, Index> place;
  if (origin.kind == memory) {
    place = launch.array_at(*origin.region, origin.detail, origin.width);
    cause.array = place.first.name;
  } else if (origin.kind == exited_lane || origin.kind == unnamed_lane) {
    cause.kind = FindingKind::warp_mask;
  } else {
    cause.clue = Clue::unset_variable;
  }
  launch.findings.report(cause, [&] {
    const std::string what =
        origin.kind == variable ? "a variable that has not been given a value"
        : origin.kind == local_array
            ? "an element of a local array or struct that it has not written"
        : origin.kind == memory
            ? place.first.element(place.second) + ", which nothing has written"
            : fmt::format("lane {}, which {}", origin.detail,
                          origin.kind == exited_lane ? "has exited or does not exist"
                                                     : "its mask does not name");
    return fmt::format(
        "{} reads {}. The value is undefined, and it is used for {}{}",
        launch.thread_name(warp.block().index(), origin.thread), what, use,
        launch.source(here) == launch.source(pc) ? "" : " at " + launch.line_name(here, pc));
  });
}

void report_unwritten(const Access& access, int lane) {
  const Launch& launch = access.warp->launch();
  const auto place = launch.array_at(*access.region, access.offsets[lane], access.width);
  launch.findings.report(
      {FindingKind::uninitialized_read, launch.source(access.pc), place.first.name}, [&] {
        return fmt::format("{} {} {}, which nothing has written", access.warp->thread_name(lane),
                           verb(access.kind), place.first.element(place.second));
      });
}

}  // namespace gpulab::emulator
