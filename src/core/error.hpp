// Failures of the tool. A learner's mistake in a kernel is not one: that is a Finding.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace gpulab {

enum class ExitCode { ok = 0, failed = 1, usage = 2, machine = 3, interrupted = 130 };

class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

template <ExitCode Code>
class ErrorWithCode : public Error {
 public:
  template <class... Args>
  explicit ErrorWithCode(fmt::format_string<Args...> format, Args&&... args)
      : Error(Code, fmt::format(format, std::forward<Args>(args)...)) {}
};

// Source that does not compile.
using CompileError = ErrorWithCode<ExitCode::failed>;
// The message names the value, and what is allowed.
using UsageError = ErrorWithCode<ExitCode::usage>;
// This machine cannot do it; the message says what would.
using MachineError = ErrorWithCode<ExitCode::machine>;
using Interrupted = ErrorWithCode<ExitCode::interrupted>;

}  // namespace gpulab
