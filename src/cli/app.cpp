#include "cli/app.hpp"

#include <cerrno>
#include <cstring>

#include "cli/device_choice.hpp"
#include "cli/output.hpp"
#include "cli/parser.hpp"
#include "core/interrupt.hpp"

namespace gpulab::cli {
namespace {

ExitCode report(ExitCode code, std::string_view message) {
  print_error(message);
  return code;
}

}  // namespace

ExitCode main(const std::vector<std::string>& words) {
  if (words.size() == 1 && words[0] == worker_command) serve(device_access());

  catch_interrupts();
  try {
    const std::vector commands{list_command(),      explain_command(), run_command(),
                               profile_command(),   asm_command(),     launch_command(),
                               start_command(),     check_command(),   grade_command(),
                               occupancy_command(), devices_command(), doctor_command()};
    Context context;
    const ExitCode code = dispatch(commands, words, context);
    if (std::fflush(stdout) != 0) throw MachineError("cannot print: {}", std::strerror(errno));
    return code;
  } catch (const Error& error) {
    return report(error.code(), error.what());
  } catch (const std::exception& error) {
    return report(ExitCode::machine, error.what());
  }
}

}  // namespace gpulab::cli
