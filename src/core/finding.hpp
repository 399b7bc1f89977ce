// A mistake in a kernel, told in the learner's terms.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace gpulab {

enum class FindingKind {
  out_of_bounds,
  misaligned,
  uninitialized_read,
  shared_race,
  global_race,
  divergent_barrier,
  deadlock,
  timeout,
  assertion,
};

constexpr auto names_of(FindingKind /*tag*/) {
  return std::to_array<std::string_view>({"out-of-bounds", "misaligned", "uninitialized-read",
                                          "shared-race", "global-race", "divergent-barrier",
                                          "deadlock", "timeout", "assert"});
}

struct Finding {
  FindingKind kind{};
  std::string file;
  int line = 0;  // Zero where unknown: a real GPU does not tell.
  std::string message;
  bool expected = false;  // The point of a demonstration.
};

}  // namespace gpulab
