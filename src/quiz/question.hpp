// The questions of quiz/questions.json.
#pragma once

#include <random>

#include "core/geometry.hpp"
#include "runner/exercise_spec.hpp"

namespace gpulab::quiz {

// A run that settles a question. The claim is about one figure of one row, or its ratio in two.
struct Experiment {
  Settings settings;              // For the lab that the question belongs to.
  std::vector<std::string> rows;  // Each a variant, with the parameters that tell its rows apart.
  std::string figure;             // "time", a counter, a metric, or one of those in evidence.cpp.
  std::optional<double> at_least, at_most;
};

struct Question {
  std::string id;  // Saved progress goes by it, so it must never change.
  std::string topic;
  std::string text;
  std::string why;
  std::optional<Experiment> experiment;

  // Either a choice, of which the file lists the right one first,
  std::vector<std::string> choices;
  // or arithmetic on numbers that are drawn from these ranges, and stand as {name} in any text.
  std::map<std::string, std::string> draws;
  std::string formula;
};

const std::vector<Question>& all_questions();

// With its numbers drawn, or its choices shuffled.
struct Posed {
  Question question;
  Index answer;  // The number, or the place of the right choice.
};

Posed pose(Question question, std::mt19937_64& random);

}  // namespace gpulab::quiz
