#include "emulator/rehearsal.hpp"

#include "emulator/block.hpp"
#include "emulator/observers/undefined.hpp"
#include "emulator/undo_log.hpp"

namespace gpulab::emulator {

namespace {

// Only those that ran: the others may be in a branch that these sizes never take.
void report_loop_overruns(const ptx::Background& background, const Launch& launch) {
  for (Pc pc = 0; pc < launch.counters.size() && !background.loop_overruns.empty(); ++pc) {
    const auto overrun = background.loop_overruns.find(launch.source(pc));
    if (overrun == background.loop_overruns.end() || launch.counters[pc].warp_instructions == 0)
      continue;
    launch.findings.report(
        {.kind = FindingKind::out_of_bounds, .where = overrun->first, .array = "a local array"},
        [&] { return overrun->second; });
  }
}

}  // namespace

Index rehearse(const Code& unoptimised, const ptx::Background& background, const Geometry& geometry,
               GlobalMemory& memory, Findings& findings) {
  // One block that gets to its end shows more than several that are all cut short.
  constexpr Index effort_of_first_block = 3 << 19;
  constexpr Index effort_of_other_blocks = 1 << 18;
  constexpr Index effort_of_a_moment = 1 << 16;
  std::string output;
  UndoLog undo;
  Launch launch{.code = unoptimised,
                .geometry = geometry,
                .memory = memory,
                .findings = findings,
                .output = output,
                .preparer = &undo};
  launch.geometry.order = {};
  UndefinedValues undefined(launch, UndefinedValues::Watching::threads_own);
  launch.observers = {launch.access_observer = launch.undefined = &undefined};
  const auto run = [&](Index index) {
    Block block(launch, 0);
    block.start(index);
    block.run(std::max(effort_of_first_block, launch.effort + effort_of_other_blocks));
  };
  // The edges are where guards fail.
  const Index blocks = geometry.grid.count();
  const std::set first_choice{Index{0}, blocks / 2, blocks - 1};
  try {
    for (const Index index : first_choice) run(index);
    for (Index index = 0; index < blocks && launch.effort < effort_of_a_moment; ++index) {
      if (!first_choice.contains(index)) run(index);
    }
  } catch (const Halt&) {
    return launch.effort;  // The real launch will tell why.
  }
  if (!findings.has_error()) report_loop_overruns(background, launch);
  return launch.effort;
}

void report_compilers_warnings(const Code& code, Findings& findings) {
  for (const auto& use : code.routines[code.kernel].function->background.unset_uses) {
    findings.report({.kind = FindingKind::uninitialized_read,
                     .where = use.first,
                     .array = use.second,
                     .clue = Clue::unset_variable},
                    [&] {
                      return fmt::format("the variable {} is used before it is given a value",
                                         use.second);
                    });
  }
}

}  // namespace gpulab::emulator
