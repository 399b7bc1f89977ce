// The learner's latest results, kept so that a report needs no --json.
#pragma once

#include "results/document.hpp"

namespace gpulab::progress {

inline constexpr std::size_t most_kept_rows = 200;      // Of one command.
inline constexpr std::size_t most_kept_documents = 40;  // Of one lab.

// Under the lab of its first row. It takes the place of an earlier one with the same rows and
// sources. Throws a UsageError if it cannot be written.
void keep_in_notebook(const Document& document);

// Oldest first: those of these labs, or of all if none is named.
std::vector<Document> read_notebook(const std::vector<std::string>& labs);

}  // namespace gpulab::progress
