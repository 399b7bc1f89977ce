// Whether each question of the quiz was last answered correctly.
#pragma once

#include <map>
#include <string>

namespace gpulab::progress {

using Answers = std::map<std::string, bool>;  // By the question's id.

// They throw a UsageError if the file is damaged or too new, and leave it as it is.
Answers read_answers();
void record_answer(const std::string& id, bool is_right);

}  // namespace gpulab::progress
