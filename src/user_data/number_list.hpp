// A list of numbers, as people type or save one. docs/commands.md has the rules.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

struct NumberList {
  std::vector<float> values;
  std::string heading;  // What stood above them, if anything.
  std::string caution;  // Why they may have been meant otherwise, if they may.
};

// Throws a UsageError that names `source` and the line, rather than guess what was meant.
NumberList parse_number_list(std::string_view text, std::string_view source);

}  // namespace gpulab
