// A row for each submission of a class.
#pragma once

#include "results/result.hpp"

namespace gpulab {

std::string grades_csv(std::span<const Result> results);

// "coalesced and full-warps".
std::string missed_goals(const Result& result);

// In one line: the first finding, or the compiler's first error.
std::string short_reason(const Result& result);

// Empty where there is no mark.
std::string mark_text(const Result& result);

// The `similar_to` of each result, with students' names in place of their submissions'.
std::vector<std::vector<std::string>> similar_students(std::span<const Result> results);

}  // namespace gpulab
