// From a question's claim to the rows that it needs, and from their results to its figures.
#pragma once

#include "runner/plan.hpp"

namespace gpulab::quiz {

std::vector<Row> rows_for(const LabSpec& lab, const Claim& claim, bool is_on_gpu);

struct Weighing {
  std::vector<double> figures;  // One for each row.
  bool supports_answer = false;
};

// `results` are those of rows_for, and have all passed.
Weighing weigh(const Claim& claim, std::span<const Result> results);

}  // namespace gpulab::quiz
