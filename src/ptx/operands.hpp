#pragma once

#include <string>
#include <vector>

#include "ptx/syntax.hpp"
#include "ptx/tokens.hpp"

namespace gpulab::ptx {

Operand parse_operand(Tokens& tokens);

// Reads operands with commas between them, and then `closer`.
std::vector<Operand> parse_operands(Tokens& tokens, std::string_view closer);

std::string to_string(const Operand& operand);
std::string to_string(const std::vector<Operand>& operands);

}  // namespace gpulab::ptx
