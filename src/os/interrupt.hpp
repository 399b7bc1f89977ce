// Ctrl-C as an exception, so that finished work is still printed and saved.
#pragma once

#include <stdexcept>

namespace gpulab {

// It is no Error, so that nothing which copes with those can swallow it.
struct Interrupted : std::runtime_error {
  explicit Interrupted(const std::string& message = "interrupted") : std::runtime_error(message) {}
};

// From now on Ctrl-C, a kill and a closed pipe end the process only by way of
// throw_if_interrupted().
void catch_interrupts();

void throw_if_interrupted();

// Whether it was more than Ctrl-C, so that even the shell must end.
bool is_asked_to_end();

// For a library's read(), which cannot be polled. A signal breaks off only a read that has already
// begun, so while this lives a timer repeats an interrupt until one is broken off.
class InterruptibleRead {
 public:
  InterruptibleRead();
  InterruptibleRead(const InterruptibleRead&) = delete;
  InterruptibleRead& operator=(const InterruptibleRead&) = delete;
  ~InterruptibleRead();
};

}  // namespace gpulab
