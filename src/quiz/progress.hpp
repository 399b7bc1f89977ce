// Whether each question was last answered rightly, kept in the user's state folder.
#pragma once

#include <map>
#include <string>

namespace gpulab::quiz {

using Progress = std::map<std::string, bool>;  // By the question's id.

// They throw a UsageError if the file is damaged or too new, and leave it as it is.
Progress read_progress();
void record_answer(const std::string& id, bool is_right);

}  // namespace gpulab::quiz
