// A kernel's name and parameters as its source has them, recovered from its symbol.
#pragma once

#include <string>
#include <vector>

#include "ptx/syntax.hpp"

namespace gpulab {

struct Signature {
  std::string name;
  // C++ types, such as "float const*". An extern "C" symbol keeps none, so there they describe
  // what the PTX declares.
  std::vector<std::string> parameters;
  bool has_cpp_types = false;
};

Signature signature_of(const ptx::Function& kernel);

std::string to_string(const Signature& signature);

// "ns::reduce<256>" answers to that, and to the same without namespace or template arguments.
bool answers_to(std::string_view full_name, std::string_view name);

}  // namespace gpulab
