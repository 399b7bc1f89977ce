// gpulab exec
#include "cli/device_choice.hpp"
#include "cli/executing.hpp"
#include "cli/output.hpp"
#include "cli/run_flags.hpp"

namespace gpulab::cli {

Command exec_command() {
  return {
      .name = "exec",
      .summary = "Run, check and explain a whole CUDA program, with or without a GPU",
      .options =
          {{"FILE", "", "Its .cu, .cpp and .c sources; its own arguments go after --",
            Takes::many_values, true},
           {"-I", "DIR", "A folder of headers"},
           {"-D", "NAME[=VALUE]", "Define a macro"},
           {"-l", "LIBRARY", "Link a library"},
           {"--nvcc", "FLAG", "Pass a flag on, as in --nvcc=-rdc=true"},
           {"--profile", "", "Show the emulator's counters beside each line", Takes::nothing},
           {"--fast", "", "Check only bounds on the emulator, which is quicker", Takes::nothing},
           counters_option(),
           strict_option(),
           {"--timeout", "SECONDS", "How long the emulator may take for all kernels (default 60)"},
           device_option(),
           gpu_option(),
           json_option(),
           csv_option()},
      .run = execute_program};
}

}  // namespace gpulab::cli
