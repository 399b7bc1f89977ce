#include "cli/pager.hpp"

#include <sys/ioctl.h>
#include <sys/socket.h>

#include <algorithm>

#include "cli/output.hpp"
#include "cli/shell/line_reader.hpp"
#include "os/process.hpp"

namespace gpulab::cli {
namespace {

bool fits_the_terminal(std::string_view text) {
  winsize size{};
  return !is_interactive() || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 ||
         std::ranges::count(text, '\n') < size.ws_row;
}

}  // namespace

void print_paged(std::string_view text) {
  if (fits_the_terminal(text)) return print_to(stdout, text);
  // PAGER is a command line of the user's own. With X, the text stays on the screen afterwards.
  Process pager(
      {"sh", "-c",
       R"(export LESS="${LESS-ERXPsSpace shows more, and q ends}"; eval "${PAGER:-$(command -v less || command -v more || echo cat)}")"},
      {.connected = {STDIN_FILENO}, .reads_terminal = true});
  pager.socket().send_all(printable(text));
  shutdown(pager.socket().number(), SHUT_WR);
  constexpr int command_not_found = 127;
  if (pager.wait().code == command_not_found) print_to(stdout, text);
}

}  // namespace gpulab::cli
