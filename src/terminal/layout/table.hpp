#pragma once

#include <string>
#include <vector>

#include "terminal/layout/terminal.hpp"

namespace gpulab {

enum class Align { left, right };

struct Column {
  std::string heading;  // One line, or two.
  Align align = Align::left;
  std::vector<std::string> cells;
};

std::string one_line(const std::string& heading);

void drop_empty(std::vector<Column>& columns);

// Columns with no text in any cell are left out. Those that do not fit the terminal follow in a
// second table, under the first column again.
std::string render_table(std::vector<Column> columns, const Terminal& terminal);

// Terms with their descriptions, which wrap.
using Definitions = std::vector<std::pair<std::string, std::string>>;
std::string render_definitions(const Definitions& entries, const Terminal& terminal);

}  // namespace gpulab
