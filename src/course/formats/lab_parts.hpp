// The parts of a lab that are written alike in labs.json, a lab's folder and a catalogue. Each
// reader throws a UsageError that names the file and the key.
#pragma once

#include "course/lab_spec.hpp"
#include "json/node.hpp"

namespace gpulab {

// The parameters and goals that any lab may take by name.
struct Commons {
  explicit Commons(const Files& files);

  Json params, goals;
};

ParamSpec read_param(const std::string& name, const Node& entry, const Commons& commons);

// Lays the keys of `changes` over the goal.
void change_goal(GoalSpec& goal, const Node& changes, const ExerciseSpec& exercise);

// Each item is the id of a common goal, or an object with an id.
void read_goals(ExerciseSpec& exercise, const Node& list, const Commons& commons);

void change_rubric(Rubric& rubric, const Node& changes);

std::vector<Question> read_questions(const Node& list, const LabSpec& lab);

// From starter.cu and solution.cu, then starter-2.cu and so on.
std::vector<ExercisePart> read_parts(const Files& folder);
std::string part_file(std::string_view stem, std::size_t index);

// The files of a lab's folder that one of them includes.
std::vector<std::string> included_by(const std::string& name, const Files& folder);

}  // namespace gpulab
