#pragma once

#include <string>
#include <string_view>

#include "results/document.hpp"

namespace gpulab {

// A row for each result, and a column for each parameter that any of them has.
std::string results_csv(const Document& document);

// Quoted where needed, and never a formula to a spreadsheet.
std::string csv_text(std::string_view text);

}  // namespace gpulab
