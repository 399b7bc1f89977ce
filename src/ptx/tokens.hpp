// PTX text as a stream of tokens.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/error.hpp"

namespace gpulab::ptx {

// The compiler made this PTX, so text that cannot be read is a limit of gpulab's.
using SyntaxError = MachineError;

// A token is a word (ld.global.f32, %tid.x, .reg), a number, a quoted string or one mark.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  // Empty at the end of the text.
  std::string_view peek() const { return token_; }
  bool at_end() const { return token_.empty(); }
  bool at_number() const;
  bool at_directive() const { return token_.starts_with('.'); }

  std::string_view take();
  std::string_view take_word();
  // A whole number from 0 to 2^31 - 1.
  template <class Number = int>
  Number take_count();

  // Takes the next token only if it is `expected`.
  bool accept(std::string_view expected);
  void expect(std::string_view expected);
  void skip_past(std::string_view last);

  [[noreturn]] void fail(std::string_view expected) const;

 private:
  void skip_blanks_and_comments();
  void advance();

  std::string_view text_;
  std::string_view rest_;
  std::string_view token_;
};

}  // namespace gpulab::ptx
