#include "os/interrupt.hpp"

#include <sys/time.h>

#include <atomic>
#include <csignal>

namespace gpulab {
namespace {

std::atomic<bool> pending, asked_to_end, is_reading;

// Zero stops the alarms.
void alarm_every(suseconds_t microseconds) {
  const timeval period{.tv_sec = 0, .tv_usec = microseconds};
  const itimerval timer{.it_interval = period, .it_value = period};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void break_off_read() {
  if (pending && is_reading) alarm_every(20'000);
}

void note_interrupt(int signal) {
  if (signal != SIGINT) asked_to_end = true;
  pending = true;
  break_off_read();
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) std::signal(signal, note_interrupt);
}

bool is_asked_to_end() { return asked_to_end; }

void throw_if_interrupted() {
  if (pending.exchange(false)) throw Interrupted();
}

InterruptibleRead::InterruptibleRead() {
  struct sigaction without_restart {};
  without_restart.sa_handler = [](int) {};
  sigaction(SIGALRM, &without_restart, nullptr);
  is_reading = true;
  break_off_read();
}

InterruptibleRead::~InterruptibleRead() {
  is_reading = false;
  alarm_every(0);
}

}  // namespace gpulab
