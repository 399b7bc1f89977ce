// How a whole program is to be run.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "hardware/gpu_spec.hpp"
#include "os/interrupt.hpp"
#include "os/process.hpp"

namespace gpulab::runtime {

struct Settings {
  std::vector<std::string> command;
  Process::Options process;
  GpuSpec gpu;
  double timeout_seconds = 60;
  Index most_shared_bytes = Index{1} << 39;  // Of pinned and managed memory.
  bool is_fast = false;                      // Only bounds are checked.
  bool keeps_lines = false;
  bool reads_counters = false;  // A real card's own, in a second run of the program.
  // Called often while the host's code runs. It may throw, to stop the program.
  std::function<void()> while_waiting = throw_if_interrupted;
  // Called often, with the kernel that is running and the share of it that is done; or with no
  // name, before the program may print.
  std::function<void(std::string_view kernel, double share)> show_progress;
};

}  // namespace gpulab::runtime
