// The rows that a report is made of, each under a name that tells it from the others.
#pragma once

#include "results/document.hpp"

namespace gpulab::report {

struct Entry {
  Result row;  // At full size, and with its label in place of its variant.
  const DeviceInfo* device;
  std::string variant;    // As it was saved.
  std::string file;       // The learner's; empty for a variant of the course.
  int attempt = 1;        // Each new text of that file is the next attempt.
  bool is_latest = true;  // No other text was tried after it. A learner may go back to an old one.
  int runs = 1;           // The same row may have been run again. This is its last run.

  bool is_own() const { return !file.empty(); }
};

using Entries = std::vector<Entry>;

// They point into `documents`.
Entries entries_of(std::span<const Document> documents);

}  // namespace gpulab::report
