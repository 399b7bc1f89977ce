// A kernel's name and parameters as its source has them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/program.hpp"

namespace gpulab {

struct Parameter {
  std::string type;
  std::string name;                // "arg2" where the source gives none.
  std::optional<bool> is_pointer;  // Unknown behind a typedef in an extern "C" kernel.
};

struct Signature {
  std::string name;
  std::vector<Parameter> parameters;
};

// Splits "const float* in" or "float in[]" into a type and a name.
Parameter read_declaration(const std::string& declaration);

Signature signature_of(const Kernel& kernel);

std::string to_string(const Signature& signature);

// "ns::reduce<256>", and the same followed by its parameters' types if its symbol keeps them.
std::string source_name(const ptx::Function& kernel);
std::string call_form(const ptx::Function& kernel);

// A kernel answers to its call form and to its name, with or without namespace and template
// arguments.
bool answers_to(const ptx::Function& kernel, std::string_view name);

// The text of each parameter, such as "const float* in", from the kernel's definition in
// preprocessed source. Empty if that cannot be told.
std::vector<std::string> find_declarations(const ptx::Function& kernel,
                                           std::string_view preprocessed);

}  // namespace gpulab
