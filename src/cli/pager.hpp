#pragma once

#include <string_view>

namespace gpulab::cli {

// To standard output. On a terminal that is too short for it, it goes through $PAGER, or less.
void print_paged(std::string_view text);

}  // namespace gpulab::cli
