// How a command ends. This is the one place that knows exit codes.
#pragma once

#include "core/error.hpp"

namespace gpulab::cli {

enum class Ending { passed, failed, bad_input, beyond_this_machine, interrupted };

constexpr Ending ending_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::compile: return Ending::failed;
    case ErrorKind::usage: return Ending::bad_input;
    case ErrorKind::machine: break;
  }
  return Ending::beyond_this_machine;
}

constexpr int exit_code_of(Ending ending) {
  switch (ending) {
    case Ending::passed: return 0;
    case Ending::failed: return 1;
    case Ending::bad_input: return 2;
    case Ending::beyond_this_machine: return 3;
    case Ending::interrupted: break;
  }
  return 130;
}

}  // namespace gpulab::cli
