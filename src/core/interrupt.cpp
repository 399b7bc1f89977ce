#include "core/interrupt.hpp"

#include <atomic>
#include <csignal>

#include "core/error.hpp"

namespace gpulab {
namespace {

std::atomic<bool> pending;

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { pending = true; });
}

void throw_if_interrupted() {
  if (pending.exchange(false)) throw Interrupted("interrupted");
}

}  // namespace gpulab
