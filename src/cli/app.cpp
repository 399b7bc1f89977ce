#include "cli/app.hpp"

#include <fcntl.h>

#include <csignal>

#include "cli/course_choice.hpp"
#include "cli/device_choice.hpp"
#include "cli/help/completion.hpp"
#include "cli/help/manual.hpp"
#include "cli/output.hpp"
#include "cli/parser.hpp"
#include "os/interrupt.hpp"

namespace gpulab::cli {
namespace {

// Or the next file to be opened would become a standard stream that was closed.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

// A catalogue that cannot be read yet is no reason to offer nothing.
std::shared_ptr<const Course> course_to_complete(const Words& words) try {
  return choose_course({words.begin(), words.end() - 1});
} catch (const UsageError&) {
  return choose_course({});
}

Ending complete(const Words& words) {
  for (const std::string& word :
       matching(candidates(words, *course_to_complete(words), nullptr), words.back()))
    say("{}\n", word);
  return Ending::passed;
}

Ending run(Words words) {
  if (words.size() > 1 && words[0] == completion_command)
    return complete({words.begin() + 1, words.end()});
  if (words.size() == 1 && words[0] == manual_command) {
    say("{}", manual_page(*choose_course({})));
    return Ending::passed;
  }
  const bool names_no_command = words.empty() || (words.size() == 2 && words[0] == "--labs");
  if (names_no_command) words.insert(words.begin(), is_interactive() ? "shell" : "help");
  Context context;
  return dispatch(words, context);
}

}  // namespace

Ending main(const std::vector<std::string>& words) {
  occupy_closed_streams();
  std::signal(SIGXFSZ, SIG_IGN);  // A write past the user's limit then fails like any other.
  if (words.size() == 1 && words[0] == worker_command) serve(device_access());

  catch_interrupts(exit_code_of(Ending::interrupted));
  return reporting_errors([&] {
    const Ending ending = run(words);
    require_all_printed();
    return ending;
  });
}

}  // namespace gpulab::cli
