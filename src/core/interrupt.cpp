#include "core/interrupt.hpp"

#include <atomic>
#include <csignal>

#include "core/error.hpp"

namespace gpulab {
namespace {

std::atomic<bool> pending, asked_to_end;

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, [](int) { pending = true; });
  for (const int signal : {SIGTERM, SIGPIPE})
    std::signal(signal, [](int) { pending = asked_to_end = true; });
}

bool is_asked_to_end() { return asked_to_end; }

void throw_if_interrupted() {
  if (pending.exchange(false)) throw Interrupted("interrupted");
}

}  // namespace gpulab
