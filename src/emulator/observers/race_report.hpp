// Puts a race into words, with the likeliest way to mend it.
#pragma once

#include <set>
#include "emulator/launch.hpp"
#include "emulator/observers/shadow.hpp"

namespace gpulab::emulator {

struct Race {
  const Access& access;
  int lane;
  Manner manner;
  u32 offset;
  Visit earlier;
  Manner earlier_manner;
  bool lacks_only_readers_fence;
  Severity severity;
};

class RaceReport {
 public:
  explicit RaceReport(Launch& launch);

  // Of every strong access, to tell later whether a flag was meant to order two threads.
  void note_signal(const Access& access, Time time);

  void report(const Race& race);

 private:
  bool went_by_flag(const Race& race) const;
  std::pair<Clue, std::string_view> advice_on(const Race& race) const;

  Launch& launch_;
  bool tests_flags_;
  // By region and warp: when it last wrote there strongly, and whether it has tested a flag there.
  std::map<const Region*, std::map<u32, Time>> raised_;
  std::map<const Region*, std::set<u32>> tested_;
};

}  // namespace gpulab::emulator
