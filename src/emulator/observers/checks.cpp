#include "emulator/observers/checks.hpp"

#include "emulator/vectorised.hpp"

namespace gpulab::emulator {

Checks::Checks(Launch& launch, Analyses chosen, SectorSink& cache,
               std::optional<AccessPicture>& worst)
    : analyses(chosen),
      traffic(launch, cache, worst),
      races(launch, ordering),
      copies(launch),
      undefined(launch, UndefinedValues::Watching::everything),
      barriers(launch),
      aliasing(launch),
      has_copies_(std::ranges::any_of(
          launch.code.ops, [](const Op& op) { return op.instruction->opcode == "cp"; })) {
  launch.access_observer = this;
  if (analyses == Analyses::off) return;
  if (has_copies_) launch.observers.push_back(&copies);
  launch.observers.insert(launch.observers.end(),
                          {&ordering, &races, launch.undefined = &undefined, &barriers});
  if (aliasing.is_needed()) launch.observers.push_back(&aliasing);
}

// The emulator spends much of its time here, so all but the rare paths are inlined.
void Checks::accessed(const Access& access) {
  vectorised([&] {
    if (footprints != nullptr) footprints->accessed(access);
    if (analyses == Analyses::off) return;
    if (has_copies_) copies.accessed(access);
    traffic.accessed(access);
    races.accessed(access);
    undefined.accessed(access);
    barriers.accessed(access);
    if (aliasing.is_needed()) aliasing.accessed(access);
  })();
}

bool Checks::accepts_family(const Access& first) {
  return vectorised([&] {
    if (analyses == Analyses::off) return true;
    if (aliasing.is_needed() || has_copies_ || !undefined.accepts_family(first) ||
        !races.accepts_family(first))
      return false;
    traffic.accessed(first);
    barriers.accessed(first);
    return true;
  })();
}

}  // namespace gpulab::emulator
