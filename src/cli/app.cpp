#include "cli/app.hpp"

#include <fcntl.h>

#include <csignal>

#include "cli/completion.hpp"
#include "cli/device_choice.hpp"
#include "cli/manual.hpp"
#include "cli/output.hpp"
#include "cli/parser.hpp"
#include "core/interrupt.hpp"

namespace gpulab::cli {
namespace {

// Or the next file to be opened would become a standard stream that was closed.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

ExitCode complete(const Words& words) {
  for (const std::string& word :
       matching(candidates(words, built_in_catalogue(), nullptr), words.back()))
    fmt::print("{}\n", word);
  return ExitCode::ok;
}

ExitCode run(Words words) {
  if (words.size() > 1 && words[0] == completion_command)
    return complete({words.begin() + 1, words.end()});
  if (words.size() == 1 && words[0] == manual_command) {
    fmt::print("{}", manual_page());
    return ExitCode::ok;
  }
  const bool names_no_command = words.empty() || (words.size() == 2 && words[0] == "--labs");
  if (names_no_command) words.insert(words.begin(), is_interactive() ? "shell" : "help");
  Context context;
  return dispatch(words, context);
}

}  // namespace

ExitCode main(const std::vector<std::string>& words) {
  occupy_closed_streams();
  std::signal(SIGXFSZ, SIG_IGN);  // A write past the user's limit then fails like any other.
  if (words.size() == 1 && words[0] == worker_command) serve(device_access());

  catch_interrupts();
  return reporting_errors([&] {
    const ExitCode code = run(words);
    require_all_printed();
    return code;
  });
}

}  // namespace gpulab::cli
