#pragma once

#include <set>
#include "emulator/launch.hpp"
#include "os/zeroed_array.hpp"

namespace gpulab::emulator {

// Finds bytes that are used through two of the kernel's bases.
class AliasingCheck final : public Observer {
 public:
  explicit AliasingCheck(Launch& launch);

  // False if no two bases can meet in this launch.
  bool is_needed() const { return !suspects_.empty(); }

  void block_started(const Block& block) override;
  void accessed(const Access& access) override;

 private:
  struct Use {
    u16 first : 7, second : 7;  // Bases, counted from 1.
    u16 is_written : 1;
  };

  void report(const Access& access, int lane, const Use& use);

  Launch& launch_;
  std::set<std::size_t> suspects_;
  std::set<std::pair<u16, u16>> reported_;
  std::map<const Region*, ZeroedArray<Use>> uses_;  // By byte.
};

}  // namespace gpulab::emulator
