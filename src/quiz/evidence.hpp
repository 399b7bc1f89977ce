// From an experiment to the rows that it needs, and from their results to its figures.
#pragma once

#include "quiz/question.hpp"
#include "runner/result.hpp"

namespace gpulab::quiz {

// All of these are for a question that has an experiment.

// Only a time or a lab about the machine does; counts come from the emulator everywhere.
bool needs_gpu(const Question& question);

std::vector<Row> rows_for(const Question& question);

struct Evidence {
  std::vector<double> figures;  // One for each row.
  bool supports_answer = false;
};

// `results` are those of rows_for, and have all passed.
Evidence weigh(const Question& question, std::span<const Result> results);

}  // namespace gpulab::quiz
