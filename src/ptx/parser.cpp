#include "ptx/parser.hpp"

#include <bit>
#include <charconv>
#include <limits>
#include <tuple>
#include <utility>

#include "core/text.hpp"
#include "ptx/operands.hpp"
#include "ptx/tokens.hpp"

namespace gpulab::ptx {
namespace {

void append_flattened(std::vector<Operand>& values, const Operand& operand) {
  if (operand.kind != Operand::Kind::vector) return values.push_back(operand);
  for (const Operand& part : operand.parts) append_flattened(values, part);
}

class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(text) {}

  Module parse_module() {
    while (!tokens_.at_end()) parse_top_level();
    return std::move(module_);
  }

 private:
  using Position = std::tuple<int, int, int>;  // File, line and column.

  void parse_top_level() {
    if (tokens_.accept(".version") || tokens_.accept(".address_size")) {
      tokens_.take();
    } else if (tokens_.accept(".target")) {
      do note_target(tokens_.take_word());
      while (tokens_.accept(","));
    } else if (tokens_.accept(".file")) {
      parse_file();
    } else if (tokens_.accept(".section")) {
      tokens_.skip_past("}");
    } else if (tokens_.accept(".pragma")) {
      tokens_.skip_past(";");
    } else {
      parse_definition();
    }
  }

  void note_target(std::string_view word) {
    if (word.starts_with("sm_")) std::from_chars(word.begin() + 3, word.end(), module_.capability);
  }

  void parse_file() {
    const int id = tokens_.take_count();
    const std::string_view quoted = tokens_.peek();
    if (quoted.size() < 2 || !quoted.starts_with('"')) tokens_.fail("a file name");
    module_.files[id] = quoted.substr(1, quoted.size() - 2);
    tokens_.take();
    while (tokens_.accept(",")) tokens_.take();  // Its date and size.
  }

  void parse_definition() {
    const bool is_extern = tokens_.accept(".extern");
    while (tokens_.accept(".visible") || tokens_.accept(".weak") || tokens_.accept(".common")) {
    }
    if (tokens_.peek() == ".entry" || tokens_.peek() == ".func") return parse_function();
    parse_variables(module_.variables, {.is_extern = is_extern});
  }

  // ".param .align 8 .b8", up to the name.
  Variable parse_attributes(Variable variable) {
    bool has_type = false;
    bool is_pointer = false;  // What follows .ptr describes the target, not the variable.
    while (tokens_.at_directive()) {
      for (const std::string& word : split(tokens_.take().substr(1), '.')) {
        if (word == "align") {
          const int alignment = tokens_.take_count();
          if (!std::has_single_bit(static_cast<unsigned>(alignment))) tokens_.fail("an alignment");
          if (!is_pointer) variable.alignment = alignment;
        } else if (word == "ptr") {
          is_pointer = true;
        } else if (word == "attribute") {
          tokens_.skip_past(")");
        } else if (word == "v2" || word == "v4") {
          variable.elements = word[1] - '0';
        } else if (const auto type = from_name<Type>(word)) {
          variable.type = *type;
          has_type = true;
        } else if (const auto space = from_name<Space>(word)) {
          if (!is_pointer) variable.space = *space;
        } else {
          tokens_.fail(fmt::format("a known type or state space in place of .{}", word));
        }
      }
    }
    if (!has_type) tokens_.fail("a declaration");
    variable.alignment = std::max(variable.alignment, variable.bytes());
    return variable;
  }

  // "%r<5>" or "table[2] = {1, 2}".
  Variable parse_declarator(Variable variable) {
    variable.name = tokens_.take_word();
    if (tokens_.accept("<")) {
      variable.family = tokens_.take_count();
      tokens_.expect(">");
    }
    while (tokens_.accept("[")) {
      variable.is_array = true;
      constexpr Index most_elements = Index{1} << 56;
      const Index count = tokens_.peek() == "]" ? 0 : tokens_.take_count<Index>();
      if (count < 0 || (count > 0 && variable.elements > most_elements / count))
        tokens_.fail("a smaller array");
      variable.elements *= count;
      tokens_.expect("]");
    }
    if (tokens_.accept("=")) {
      append_flattened(variable.initialiser, parse_operand(tokens_));
      if (variable.elements == 0) variable.elements = std::ssize(variable.initialiser);
      if (std::ssize(variable.initialiser) > variable.elements) tokens_.fail("fewer values");
    }
    return variable;
  }

  void parse_variables(std::vector<Variable>& variables, const Variable& context) {
    const Variable common = parse_attributes(context);
    do variables.push_back(parse_declarator(common));
    while (tokens_.accept(","));
    tokens_.expect(";");
  }

  std::vector<Variable> parse_parameters() {
    std::vector<Variable> parameters;
    if (!tokens_.accept("(")) return parameters;
    while (!tokens_.accept(")")) {
      if (!parameters.empty()) tokens_.expect(",");
      parameters.push_back(parse_declarator(parse_attributes({})));
    }
    return parameters;
  }

  void parse_function() {
    Function function{.is_kernel = tokens_.take() == ".entry"};
    function.returns = parse_parameters();
    function.name = tokens_.take_word();
    function.parameters = parse_parameters();
    while (tokens_.at_directive()) parse_tuning(function);
    if (!tokens_.accept(";")) parse_body(function);
    module_.functions.push_back(std::move(function));
  }

  void parse_tuning(Function& function) {
    if (tokens_.accept(".pragma")) return tokens_.skip_past(";");
    Dim3& values = function.tuning[std::string(tokens_.take().substr(1))];
    if (tokens_.at_number()) values.x = tokens_.take_count();
    if (tokens_.accept(",")) values.y = tokens_.take_count();
    if (tokens_.accept(",")) values.z = tokens_.take_count();
  }

  void parse_body(Function& function) {
    tokens_.expect("{");
    function.has_body = true;
    location_ = 0;
    for (ScopeId scope = 0;;) {
      if (tokens_.accept("{")) {
        function.enclosing_scope.push_back(scope);
        scope = static_cast<ScopeId>(function.enclosing_scope.size()) - 1;
      } else if (tokens_.accept("}")) {
        if (scope == 0) return;
        scope = function.enclosing_scope[scope];
      } else if (tokens_.accept(".loc")) {
        parse_location();
      } else if (tokens_.accept(".pragma")) {
        tokens_.skip_past(";");
        has_pragma_ = true;
      } else if (tokens_.at_directive()) {
        parse_variables(function.variables, {.scope = scope});
      } else if (!tokens_.accept(";")) {
        parse_statement(function, scope);
      }
    }
  }

  Position parse_position() {
    return {tokens_.take_count(), tokens_.take_count(), tokens_.take_count()};
  }

  LocationId add_location(const Position& position, LocationId inlined_at) {
    module_.locations.push_back({std::get<0>(position), std::get<1>(position), inlined_at});
    return latest_location_[position] = static_cast<LocationId>(module_.locations.size()) - 1;
  }

  // inlined_at names the position of an earlier .loc, which may itself be inlined.
  void parse_location() {
    const Position position = parse_position();
    LocationId caller = 0;
    if (tokens_.accept(",")) {
      tokens_.skip_past("inlined_at");
      const Position call = parse_position();
      const auto known = latest_location_.find(call);
      caller = known != latest_location_.end() ? known->second : add_location(call, 0);
    }
    const LocationId id = add_location(position, caller);
    // Line 0 marks code that belongs to no one line; it is best counted with its neighbours.
    if (std::get<1>(position) != 0) location_ = id;
  }

  void parse_statement(Function& function, ScopeId scope) {
    Instruction instruction{.scope = scope, .location = location_};
    if (tokens_.accept("@")) {
      instruction.guard = Operand{.negated = tokens_.accept("!")};
      instruction.guard->name = tokens_.take_word();
      instruction.text = "@" + to_string(*instruction.guard) + " ";
    }
    std::string word(tokens_.take_word());
    if (tokens_.accept(":")) {
      return parse_label(function, {word, scope, function.instructions.size()});
    }
    while (tokens_.at_directive()) word += tokens_.take();

    instruction.modifiers = split(word, '.');
    instruction.opcode = instruction.modifiers.front();
    instruction.modifiers.erase(instruction.modifiers.begin());
    instruction.operands = parse_operands(tokens_, ";");
    instruction.text += trim(word + " " + to_string(instruction.operands));
    instruction.follows_pragma = std::exchange(has_pragma_, false);
    function.instructions.push_back(std::move(instruction));
  }

  void parse_label(Function& function, Label label) {
    if (tokens_.accept(".callprototype") || tokens_.accept(".calltargets")) {
      return tokens_.skip_past(";");
    }
    if (tokens_.accept(".branchtargets")) {
      for (const Operand& target : parse_operands(tokens_, ";")) {
        label.targets.push_back(target.name);
      }
    }
    function.labels.push_back(std::move(label));
  }

  Tokens tokens_;
  Module module_;
  LocationId location_ = 0;
  bool has_pragma_ = false;
  std::map<Position, LocationId> latest_location_;
};

}  // namespace

Module parse(std::string_view text) { return Parser(text).parse_module(); }

}  // namespace gpulab::ptx
