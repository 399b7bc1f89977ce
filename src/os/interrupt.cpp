#include "os/interrupt.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace gpulab {
namespace {

std::atomic<bool> pending, asked_to_end;
std::atomic<int> deferrals, code_at_exit;

// Zero stops the alarms.
void alarm_every(suseconds_t microseconds) {
  const timeval period{.tv_sec = 0, .tv_usec = microseconds};
  const itimerval timer{.it_interval = period, .it_value = period};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void end_unless_deferred(int /*signal*/) {
  if (!pending || deferrals > 0) return;
  constexpr std::string_view message = "error: interrupted\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(code_at_exit);
}

// A signal breaks off only a call that has already begun, so a timer repeats it until it is seen.
void note_interrupt(int signal) {
  if (signal != SIGINT) asked_to_end = true;
  pending = true;
  alarm_every(20'000);
}

}  // namespace

void catch_interrupts(int exit_code) {
  code_at_exit = exit_code;
  struct sigaction without_restart {};
  without_restart.sa_handler = end_unless_deferred;
  sigaction(SIGALRM, &without_restart, nullptr);
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
  std::signal(SIGPIPE, [](int) { asked_to_end = true; });
}

DeferredInterrupts::DeferredInterrupts() { ++deferrals; }

DeferredInterrupts::~DeferredInterrupts() { --deferrals; }

void throw_if_interrupted() {
  if (!pending && !asked_to_end) return;
  alarm_every(0);  // First, so that a second interrupt is never left without its timer.
  pending = false;
  throw Interrupted();
}

bool is_asked_to_end() { return asked_to_end; }

}  // namespace gpulab
