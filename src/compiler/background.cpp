#include "compiler/background.hpp"

#include <charconv>
#include <utility>
#include "compiler/loop_bounds.hpp"
#include "compiler/signature.hpp"
#include "compiler/source_outline.hpp"
#include "core/text.hpp"
#include "ptx/symbols.hpp"

namespace gpulab {
namespace {

// From lines such as: a.cu(11): warning #549-D: variable "x" is used before its value is set
std::map<ptx::SourceLine, std::string> unset_uses_in(std::string_view warnings) {
  std::map<ptx::SourceLine, std::string> uses;
  for (const std::string& text : lines_of(warnings)) {
    const std::size_t mark = text.find("): warning #549-D: variable \"");
    const std::size_t open = text.rfind('(', mark);
    if (mark == std::string::npos || open == std::string::npos) continue;
    ptx::SourceLine where{text.substr(0, open)};
    std::from_chars(&text[open + 1], &text[mark], where.line);
    uses[where] = split(text.substr(mark), '"').at(1);
  }
  return uses;
}

// A load that the source makes before a guard, and that the optimiser has moved behind it.
bool has_delayed_load(const ptx::Function& function, const ptx::Module& module) {
  std::pair<int, int> guard;
  for (const ptx::Instruction& instruction : function.instructions) {
    const bool is_guard = instruction.opcode == "bra" && instruction.guard;
    if (!is_guard && (instruction.opcode != "ld" || instruction.has("param"))) continue;
    const std::pair place{module.outermost_line(instruction.location).line,
                          module.source_line(instruction.location).line};
    if (is_guard) guard = place;
    if (place.first != 0 && place < guard) return true;
  }
  return false;
}

class BackgroundReader {
 public:
  explicit BackgroundReader(Program& program)
      : program_(program), module_(program.module), unset_uses_(unset_uses_in(program.warnings)) {}

  void read() {
    for (ptx::Function& function : module_.functions) {
      const auto resources = program_.resources.find(function.name);
      if (resources != program_.resources.end())
        function.background.stack_bytes = resources->second.stack_bytes;
      read_function(function);
    }
    for (ptx::Variable& variable : module_.variables) {
      if (variable.is_array && !variable.name.starts_with('$')) shape_anywhere(variable);
    }
  }

 private:
  // A function of the source.
  struct Part {
    std::string file;
    SourceTokens tokens;
  };

  const SourceOutline& outline_of(const std::string& file) {
    return outlines_.try_emplace(file, program_.sources.at(file)).first->second;
  }

  // Those of the source that the function is made of, or may call.
  void gather(const ptx::Function& function, std::set<const ptx::Function*>& seen,
              std::map<const SourceToken*, Part>& parts) {
    if (!seen.insert(&function).second) return;
    ptx::LocationId last = 0;
    for (const ptx::Instruction& instruction : function.instructions) {
      for (const ptx::Operand& operand : instruction.operands) {
        const ptx::Function* const callee =
            instruction.opcode == "call" ? module_.find(operand.name) : nullptr;
        if (callee != nullptr) gather(*callee, seen, parts);
      }
      if (std::exchange(last, instruction.location) == instruction.location) continue;
      for (ptx::LocationId id = last; id != 0; id = module_.locations[id].inlined_at) {
        const auto file = module_.files.find(module_.locations[id].file);
        if (file == module_.files.end()) continue;
        const SourceTokens tokens =
            outline_of(file->second).function_at(module_.locations[id].line);
        if (!tokens.empty()) parts.try_emplace(tokens.data(), Part{file->second, tokens});
      }
    }
  }

  void read_function(ptx::Function& function) {
    std::set<const ptx::Function*> seen;
    std::map<const SourceToken*, Part> parts;
    gather(function, seen, parts);
    ptx::Background& background = function.background;
    background.may_hide_mistakes = std::ranges::any_of(
        seen, [&](const ptx::Function* part) { return has_delayed_load(*part, module_); });
    for (const auto& [start, part] : parts) {
      background.may_hide_mistakes |= declares_array_or_no_value(part.tokens);
      background.unset_uses.insert(unset_uses_.lower_bound({part.file, part.tokens.front().line}),
                                   unset_uses_.upper_bound({part.file, part.tokens.back().line}));
      for (const auto& [line, fault] : loop_overruns_in(outline_of(part.file), part.tokens))
        background.loop_overruns[{part.file, line}] = fault;
      for (ptx::Variable& variable : function.variables) {
        if (variable.space == ptx::Space::shared)
          shape(variable, outline_of(part.file), part.tokens);
      }
    }
    if (!function.is_kernel || !function.has_body) return;
    note_returns(function);
    const auto& declarations = program_.declarations[function.name];
    for (std::size_t k = 0; k < declarations.size(); ++k) {
      const bool is_restricted = declarations[k].find("__restrict") != std::string::npos &&
                                 function.parameters[k].bytes() == sizeof(Address);
      if (is_restricted)
        function.parameters[k].restricted_name = read_declaration(declarations[k]).name;
    }
  }

  void note_returns(ptx::Function& kernel) {
    const ptx::SourceLine last = kernel.instructions.empty()
                                     ? ptx::SourceLine{}
                                     : module_.outermost_line(kernel.instructions.back().location);
    const SourceTokens tokens =
        last.line == 0 ? SourceTokens{} : outline_of(last.file).function_at(last.line);
    if (tokens.empty()) return;
    std::set<int>& lines = kernel.background.return_lines.emplace();
    for (const SourceToken& token : tokens) {
      if (token.text == "return" || token.text == "asm" ||
          outline_of(last.file).is_macro_that_returns(token.text))
        lines.insert(token.line);
    }
  }

  void shape_anywhere(ptx::Variable& variable) {
    for (const auto& [file, text] : program_.sources) shape(variable, outline_of(file), {});
  }

  // One dimension that cannot be worked out follows from the size.
  static void shape(ptx::Variable& variable, const SourceOutline& outline, SourceTokens scope) {
    auto dimensions = outline.dimensions_of(ptx::variable_name(variable.name), scope);
    if (dimensions.empty() || variable.is_extern || !variable.dimensions.empty()) return;
    Index rest = variable.bytes();
    for (const Index extent : dimensions) {
      if (extent != 0 && rest % extent != 0) return;
      rest /= std::max<Index>(1, extent);
    }
    const auto unknown = std::ranges::count(dimensions, 0);
    if (unknown > 1 || (unknown == 1 && (variable.alignment > 8 || rest % variable.alignment != 0 ||
                                         dimensions.size() == 1)))
      return;
    std::ranges::replace(dimensions, 0, rest / variable.alignment);
    if (rest > 0) variable.dimensions = dimensions;
  }

  Program& program_;
  ptx::Module& module_;
  std::map<ptx::SourceLine, std::string> unset_uses_;
  std::map<std::string, SourceOutline> outlines_;
};

}  // namespace

void add_background(Program& program) { BackgroundReader(program).read(); }

}  // namespace gpulab
