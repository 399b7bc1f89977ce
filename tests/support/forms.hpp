// The forms of tests/data/instructions, whose README describes them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gpulab::test {

inline constexpr int operands_per_case = 4;
inline constexpr int cases_per_block = 64;

struct Form {
  std::string text;  // The whole line, with one choice made of each.
  char result = 0;
  std::string operands;
  std::string code;
  bool is_expression = false;
  double epsilons = 0;
  bool relative_to_one = false;

  int result_bytes() const;
  // operands_per_case values for each case, in whole blocks of cases.
  std::vector<std::uint64_t> inputs() const;
  // A kernel that takes the inputs, the outputs and some scratch.
  std::string kernel(const std::string& name) const;
  bool accepts(std::uint64_t actual, std::uint64_t recorded) const;
};

std::vector<Form> read_forms(const std::string& family);

}  // namespace gpulab::test
