#include "cli/command.hpp"

namespace gpulab::cli {

std::vector<Command> all_commands() {
  return {list_command(),    explain_command(),   run_command(),    profile_command(),
          asm_command(),     exec_command(),      launch_command(), start_command(),
          check_command(),   grade_command(),     quiz_command(),   report_command(),
          compare_command(), occupancy_command(), shell_command(),  devices_command(),
          doctor_command()};
}

std::vector<Option> with_labs_option(std::vector<Option> own) {
  own.push_back({"--labs", "FILE", "A teacher's catalogue: which labs, their defaults and goals"});
  return own;
}

}  // namespace gpulab::cli
