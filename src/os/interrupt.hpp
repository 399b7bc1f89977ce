// Ctrl-C and SIGTERM. They end gpulab at once, unless it has something to save or to tidy up.
#pragma once

#include <stdexcept>
#include <string>

namespace gpulab {

// It is no Error, so that nothing which copes with those can swallow it.
struct Interrupted : std::runtime_error {
  explicit Interrupted(const std::string& message = "interrupted") : std::runtime_error(message) {}
};

// From now on they end the process with `exit_code`. A closed pipe ends it only by way of
// throw_if_interrupted(), so that results are still saved.
void catch_interrupts(int exit_code);

// While one of these lives, an interrupt waits for throw_if_interrupted(), and breaks off every
// system call that blocks until then. So long loops must call that.
class DeferredInterrupts {
 public:
  DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
  ~DeferredInterrupts();
};

// Throws once for each Ctrl-C, and at every call once gpulab is asked to end.
void throw_if_interrupted();
// Whether it was more than Ctrl-C, so that even the shell must end.
bool is_asked_to_end();

}  // namespace gpulab
