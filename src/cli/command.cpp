#include "cli/command.hpp"

namespace gpulab::cli {

std::vector<Command> all_commands() {
  return {next_command(),   progress_command(),  list_command(),  explain_command(),
          run_command(),    profile_command(),   asm_command(),   exec_command(),
          launch_command(), start_command(),     check_command(), quiz_command(),
          report_command(), compare_command(),   new_command(),   pack_command(),
          grade_command(),  occupancy_command(), shell_command(), devices_command(),
          doctor_command()};
}

std::vector<Option> with_labs_option(std::vector<Option> own) {
  own.push_back(
      {"--labs", "FILE", "A teacher's course: a lab's folder, a catalogue or a zip file"});
  return own;
}

}  // namespace gpulab::cli
