// Failures of the tool. A learner's mistake in a kernel is not one: that is a Finding.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>

namespace gpulab {

enum class ErrorKind { compile, usage, machine };

class Error : public std::runtime_error {
 public:
  ErrorKind kind() const { return kind_; }

 protected:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

 private:
  ErrorKind kind_;
};

template <ErrorKind Kind>
class ErrorOfKind : public Error {
 public:
  template <class... Args>
  explicit ErrorOfKind(fmt::format_string<Args...> format, Args&&... args)
      : Error(Kind, fmt::format(format, std::forward<Args>(args)...)) {}
};

// Source that does not compile. The compiler's own words follow the first line.
using CompileError = ErrorOfKind<ErrorKind::compile>;
// The message names the value, and what is allowed.
using UsageError = ErrorOfKind<ErrorKind::usage>;
// This machine cannot do it; the message says what would.
using MachineError = ErrorOfKind<ErrorKind::machine>;

// The emulator cannot run all of it, though a GPU might.
struct TooLarge : MachineError {
  using MachineError::MachineError;
};

// A mistake in a teacher's lab, which must never count against a student.
struct LabError : UsageError {
  using UsageError::UsageError;
};

[[noreturn]] inline void throw_error(ErrorKind kind, const std::string& message) {
  if (kind == ErrorKind::compile) throw CompileError("{}", message);
  if (kind == ErrorKind::usage) throw UsageError("{}", message);
  throw MachineError("{}", message);
}

}  // namespace gpulab
