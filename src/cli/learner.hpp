// What the commands remember of the learner, and how they point to the next step.
#pragma once

#include "progress/progress.hpp"
#include "results/document.hpp"

namespace gpulab::cli {

// No command fails because its progress cannot be read or saved; `progress` tells of that.
progress::Progress known_progress();
void remember(const LabSpec& lab, const std::function<void(progress::LabProgress&)>& change);
// A lesson may be opened only to look a word up, so this does not change the lab in hand.
void remember_reading(const LabSpec& lab);
void remember(const Document& document);

// The file becomes the exercise in hand. Once it has passed, the lab's next open part does.
void remember_file(const LabSpec& lab, int part, const std::string& file,
                   const Result* checked = nullptr);

// The command for a step, such as `gpulab run scan`.
std::string command_for(const progress::NextStep& next, const Course& course);

// A sentence and that command, or the end of the course.
std::string render_next(const std::optional<progress::NextStep>& next, const Course& course);

}  // namespace gpulab::cli
