// A PTX module as it is written. Nothing here knows what an opcode means.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <algorithm>
#include <functional>
#include <memory>
#include <set>
#include "core/geometry.hpp"
#include "ptx/types.hpp"

namespace gpulab::ptx {

struct SourceLine {
  std::string file;
  int line = 0;

  bool operator==(const SourceLine&) const = default;
  auto operator<=>(const SourceLine& other) const {
    return std::tie(file, line) <=> std::tie(other.file, other.line);
  }
};

struct Operand {
  enum class Kind {
    name,     // %r1, !%p1, a label, or a variable with an offset in `value`
    integer,  // `value`
    f32,      // `value` holds the bits
    f64,      // `value` holds the bits
    address,  // [name+value]; a tensor's coordinates follow in `parts`
    vector,   // {parts}
    list,     // (parts), in a call
    pair,     // part|part
    generic,  // generic(name)+value, in an initialiser
  };

  Kind kind = Kind::name;
  std::string name;
  std::int64_t value = 0;
  bool negated = false;
  std::vector<Operand> parts;
};

// Braces open a scope within a function. Scope 0 is the function itself.
using ScopeId = int;

// An index into Module::locations. Location 0 is nowhere.
using LocationId = int;

struct Instruction {
  std::optional<Operand> guard;
  std::string opcode;
  std::vector<std::string> modifiers;
  std::vector<Operand> operands;
  ScopeId scope = 0;
  LocationId location = 0;
  std::string text;
  bool follows_pragma =
      false;  // The only one that nvcc writes is "nounroll", at the top of a loop.

  bool has(std::string_view modifier) const { return std::ranges::count(modifiers, modifier) > 0; }
};

struct Variable {
  std::string name;
  Space space = Space::reg;
  Type type = Type::b8;
  Index alignment = 1;
  Index elements = 1;  // Zero for an array of unstated size.
  Index family = 0;    // %r<5> declares the family %r0 to %r4.
  bool is_array = false;
  bool is_extern = false;
  std::vector<Operand> initialiser;
  ScopeId scope = 0;

  // PTX keeps neither of these, so the compiler's layer reads them from the source.
  std::vector<Index> dimensions;
  std::string restricted_name;  // Of a parameter that is declared __restrict__.

  Index bytes() const { return elements * bytes_of(type); }
};

struct Label {
  std::string name;
  ScopeId scope = 0;
  std::size_t instruction = 0;
  std::vector<std::string> targets;  // Only for a table of branch targets.
};

// What is known of a function beyond its PTX.
struct Background {
  Index stack_bytes = 0;                      // As ptxas lays out its frame.
  std::optional<std::set<int>> return_lines;  // Absent if its source is not at hand.
  // The compiler's warnings that a variable is used before it is set, with the variable's name.
  std::map<SourceLine, std::string> unset_uses;
  // What is wrong with each loop that plainly runs past a local array.
  std::map<SourceLine, std::string> loop_overruns;
  bool may_hide_mistakes = false;  // That only its unoptimised build would show.
};

struct Function {
  std::string name;
  bool is_kernel = false;
  bool has_body = false;
  std::vector<Variable> returns, parameters, variables;
  std::vector<Instruction> instructions;
  std::vector<Label> labels;
  std::vector<ScopeId> enclosing_scope{0};
  std::map<std::string, Dim3> tuning;  // .maxntid 256, 1, 1 and the like, without the dot
  Background background;
};

struct Location {
  int file = 0;
  int line = 0;
  LocationId inlined_at = 0;
};

struct Module {
  int capability = 0;  // Of its target: 90 for sm_90a.
  std::map<int, std::string> files;
  std::vector<Location> locations{Location{}};
  std::vector<Variable> variables;
  std::vector<Function> functions;
  // Compiles the same source without optimisation. It may be empty, or give null.
  std::function<std::shared_ptr<const Module>()> unoptimised;

  // The function's definition if it has one, else its declaration, else null.
  const Function* find(std::string_view name) const;

  // The innermost line that lies in one of `files`. With the toolkit's headers erased from
  // `files`, that is the line which the learner wrote.
  SourceLine source_line(LocationId id) const;
  // The line of the function itself, where others were inlined into it.
  SourceLine outermost_line(LocationId id) const;
};

}  // namespace gpulab::ptx
