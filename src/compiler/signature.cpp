#include "compiler/signature.hpp"

#include <fmt/ranges.h>

#include "core/text.hpp"
#include "ptx/symbols.hpp"

namespace gpulab {
namespace {

// Splits at the separators that lie outside all brackets.
std::vector<std::string> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char c : text) {
    if (depth == 0 && c == separator) {
      parts.emplace_back();
    } else if (c != ' ' || !parts.back().empty()) {
      parts.back() += c;
    }
    depth += static_cast<int>(c == '<' || c == '(') - static_cast<int>(c == '>' || c == ')');
  }
  return parts;
}

std::string describe(const ptx::Variable& parameter) {
  if (parameter.is_array) return fmt::format("struct of {} bytes", parameter.bytes());
  if (parameter.type == ptx::Type::f32) return "float";
  if (parameter.type == ptx::Type::f64) return "double";
  if (parameter.bytes() == 8) return "pointer or 64-bit integer";
  return fmt::format("{}-bit integer", parameter.bytes() * 8);
}

}  // namespace

Signature signature_of(const ptx::Function& kernel) {
  std::string text = replace_all(ptx::demangle(kernel.name), "(anonymous namespace)::", "");
  if (text.starts_with("void ")) text.erase(0, 5);

  Signature signature{.name = split_outside_brackets(text, '(')[0]};
  signature.has_cpp_types = text.ends_with(')');
  if (!signature.has_cpp_types) {
    for (const auto& parameter : kernel.parameters) {
      signature.parameters.push_back(describe(parameter));
    }
  } else if (!kernel.parameters.empty()) {
    text.pop_back();
    signature.parameters = split_outside_brackets(text.substr(signature.name.size() + 1), ',');
  }
  return signature;
}

std::string to_string(const Signature& signature) {
  return fmt::format("{}({})", signature.name, fmt::join(signature.parameters, ", "));
}

bool answers_to(std::string_view full_name, std::string_view name) {
  const std::string wanted = "::" + replace_all(name, " ", "");
  const std::string full = "::" + replace_all(full_name, " ", "");
  return full.ends_with(wanted) || full.substr(0, full.find('<')).ends_with(wanted);
}

}  // namespace gpulab
