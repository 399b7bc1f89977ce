#include "compiler/signature.hpp"

#include <fmt/ranges.h>

#include "core/text.hpp"
#include "core/tokens.hpp"
#include "ptx/symbols.hpp"

namespace gpulab {
namespace {

constexpr std::string_view name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

}  // namespace

Parameter read_declaration(const std::string& declaration) {
  const std::string text(trim(replace_all(
      replace_all(declaration.substr(0, declaration.find_first_of("=[")), "__restrict__", ""),
      "__restrict", "")));
  const auto start = text.find_last_not_of(name_letters) + 1;
  const bool is_array = declaration.find('[') != std::string::npos;
  if (start == 0) return {text};
  return {std::string(trim(text.substr(0, start))) + (is_array ? "*" : ""), text.substr(start)};
}

std::string call_form(const ptx::Function& kernel) {
  const std::string text = replace_all(ptx::demangle(kernel.name), "(anonymous namespace)::", "");
  return text.starts_with("void ") ? text.substr(5) : text;
}

std::string source_name(const ptx::Function& kernel) {
  std::string form = call_form(kernel);
  int depth = 0;
  for (std::size_t i = 0; i < form.size(); ++i) {
    depth += static_cast<int>(form[i] == '<') - static_cast<int>(form[i] == '>');
    if (depth == 0 && form[i] == '(') return form.substr(0, i);
  }
  return form;
}

Signature signature_of(const Kernel& kernel) {
  const ptx::Function& function = kernel.function();
  const std::string form = call_form(function);
  Signature signature{source_name(function)};
  // The symbol's types are the better ones, with typedefs and template parameters resolved.
  const auto types = form == signature.name
                         ? std::vector<std::string>{}
                         : split_arguments(form.substr(signature.name.size() + 1));
  const auto found = kernel.program->declarations.find(kernel.symbol);
  const bool is_declared = found != kernel.program->declarations.end() && !found->second.empty();

  for (std::size_t k = 0; k < function.parameters.size(); ++k) {
    Parameter parameter = is_declared
                              ? read_declaration(found->second[k])
                              : Parameter{std::string(name_of(function.parameters[k].type))};
    if (k < types.size()) parameter.type = types[k];
    if (parameter.name.empty()) parameter.name = fmt::format("arg{}", k);
    const bool has_star = parameter.type.find('*') != std::string::npos;
    if (has_star || k < types.size()) parameter.is_pointer = has_star;
    signature.parameters.push_back(parameter);
  }
  return signature;
}

std::string to_string(const Signature& signature) {
  std::vector<std::string> parts;
  for (const Parameter& parameter : signature.parameters)
    parts.push_back(parameter.type + " " + parameter.name);
  return fmt::format("{}({})", signature.name, fmt::join(parts, ", "));
}

bool answers_to(const ptx::Function& kernel, std::string_view name) {
  const auto is_wanted = [wanted = "::" + replace_all(name, " ", "")](const std::string& form) {
    return ("::" + replace_all(form, " ", "")).ends_with(wanted);
  };
  const std::string full = source_name(kernel);
  return is_wanted(call_form(kernel)) || is_wanted(full) ||
         is_wanted(full.substr(0, full.find('<')));
}

std::vector<std::string> find_declarations(const ptx::Function& kernel,
                                           std::string_view preprocessed) {
  constexpr std::string_view mark = "__attribute__((global))";
  std::string name = source_name(kernel);
  name = name.substr(0, name.find('<'));
  name = name.substr(name.rfind(':') + 1);

  for (auto at = preprocessed.find(mark); at != std::string_view::npos;
       at = preprocessed.find(mark, at + 1)) {
    const auto end = preprocessed.find_first_of("{;", at);
    if (end == std::string_view::npos || preprocessed[end] == ';') continue;

    std::string head;
    for (const std::string& line : lines_of(preprocessed.substr(at, end - at)))
      head += line.starts_with('#') ? "" : line + " ";
    const auto start = (head = replace_all(head, " (", "(")).find(" " + name + "(");
    if (start == std::string::npos) continue;
    auto declarations = split_arguments(head.substr(start + name.size() + 2));
    if (declarations.size() == kernel.parameters.size()) return declarations;
  }
  return {};
}

}  // namespace gpulab
