#include "support/pseudo_terminal.hpp"

#include <pty.h>
#include <sys/wait.h>

#include <gtest/gtest.h>
#include <csignal>
#include <thread>

#include "core/text.hpp"
#include "support/cli.hpp"

namespace gpulab::test {

PseudoTerminal::PseudoTerminal(const std::filesystem::path& home,
                               std::vector<std::string> arguments, const char* pager) {
  arguments.insert(arguments.begin(), executable());
  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(),
                         [](std::string& word) { return word.data(); });
  const winsize size{.ws_row = 24, .ws_col = 80};
  int master = -1;
  id_ = forkpty(&master, nullptr, nullptr, &size);
  if (id_ == 0) {
    current_path(home);
    setenv("XDG_STATE_HOME", home.c_str(), 1);
    setenv("TERM", "xterm", 1);
    setenv("PAGER", pager, 1);
    setenv("NO_COLOR", "1", 1);
    execv(pointers[0], pointers.data());
    _exit(EXIT_FAILURE);
  }
  master_ = Descriptor(master);
}

PseudoTerminal::~PseudoTerminal() {
  if (id_ <= 0) return;
  send(SIGTERM);
  EXPECT_NE(exit_code(), -1) << "SIGTERM did not end it";
}

void PseudoTerminal::send(int signal) const { kill(id_, signal); }

std::string PseudoTerminal::wait_for(const std::string& text) {
  while (unread_.find(text) == std::string::npos) {
    if (!master_.wait_for_input(60'000) || !master_.read_some(unread_))
      throw std::runtime_error("'" + text + "' never came, after: " + unread_);
  }
  const std::size_t end = unread_.find(text) + text.size();
  // A line that is drawn over another counts as a line of its own.
  std::string seen = replace_all(replace_all(unread_.substr(0, end), "\r\x1b[K", "\n"), "\r", "");
  unread_.erase(0, end);
  return seen;
}

std::string PseudoTerminal::wait_for_prompt(const std::string& prompt) {
  std::string seen = wait_for(prompt);
  termios mode{};
  for (int tries = 0;
       tries < 1000 && tcgetattr(master_.number(), &mode) == 0 && (mode.c_lflag & ICANON) != 0;
       ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  return seen;
}

int PseudoTerminal::exit_code() {
  while (master_.wait_for_input(60'000) && master_.read_some(unread_)) {
  }
  int status = 0;
  send(SIGKILL);  // In case it hangs. One that has ended keeps its status.
  waitpid(std::exchange(id_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace gpulab::test
