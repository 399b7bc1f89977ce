// A rough reading of CUDA source, for the few things that its PTX does not keep.
#pragma once

#include <set>
#include <span>
#include <vector>
#include "core/geometry.hpp"
#include "core/source_text.hpp"

namespace gpulab {

struct SourceToken {
  std::string_view text;  // A name, a number, or one other character.
  int line;
};
using SourceTokens = std::span<const SourceToken>;

// The tokens before the first of `ends` that is in no bracket.
SourceTokens up_to(SourceTokens tokens, std::string_view ends);
bool holds(SourceTokens tokens, std::string_view text);
// Whether the k-th is a name that is being declared, as in `float x`.
bool follows_a_type(SourceTokens tokens, std::size_t k);

class SourceOutline {
 public:
  explicit SourceOutline(SourceText source);

  // The outermost function whose braces or head hold that line, from its head on. Empty if none.
  SourceTokens function_at(int line) const;

  bool is_macro_that_returns(std::string_view name) const {
    return returning_macros_.contains(name);
  }

  // Of the first array of that name to be declared in `scope`, or anywhere if that is empty. Zero
  // stands for one that cannot be worked out.
  std::vector<Index> dimensions_of(std::string_view array, SourceTokens scope) const;

  // Zero unless it is positive, and the same in every build and run.
  Index constant(SourceTokens expression) const;

  // The body of the only struct of that name. Empty if none.
  SourceTokens members_of(std::string_view type) const;
  // The type in the only `using alias = type;`. Empty if none.
  SourceTokens meaning_of(std::string_view alias) const;

 private:
  bool is_constant(std::string_view name, int depth) const;
  Index evaluate(SourceTokens expression, int depth) const;
  Index value_of(std::string_view name, int depth) const;

  SourceText source_;
  std::vector<SourceToken> tokens_;  // Without comments and strings.
  std::vector<SourceTokens> functions_;
  std::set<std::string_view> returning_macros_;
};

// Whether it has a statement such as `float sum;` or `int a[4] = {};`.
bool declares_array_or_no_value(SourceTokens function);

}  // namespace gpulab
