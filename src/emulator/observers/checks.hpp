// All the observers of a launch.
#pragma once

#include "emulator/observers/aliasing.hpp"
#include "emulator/observers/barrier_check.hpp"
#include "emulator/observers/copies_in_flight.hpp"
#include "emulator/observers/footprint.hpp"
#include "emulator/observers/races.hpp"
#include "emulator/observers/traffic.hpp"
#include "emulator/observers/undefined.hpp"

namespace gpulab::emulator {

class Checks final : public Observer {
 public:
  // It sets itself to watch the launch.
  Checks(Launch& launch, Analyses chosen, SectorSink& cache, std::optional<AccessPicture>& worst);
  Checks(const Checks&) = delete;
  Checks& operator=(const Checks&) = delete;

  void accessed(const Access& access) override;
  bool accepts_family(const Access& first) override;

  const Analyses analyses;
  FootprintRecorder* footprints = nullptr;
  TrafficCounter traffic;
  Ordering ordering;
  RaceCheck races;
  CopiesInFlight copies;
  UndefinedValues undefined;
  BarrierCheck barriers;
  AliasingCheck aliasing;

 private:
  bool has_copies_;
};

}  // namespace gpulab::emulator
