#pragma once

#include <random>

#include "course/question.hpp"

namespace gpulab::quiz {

// A question with its numbers drawn, or its choices shuffled.
struct Posed {
  Question question;
  Index answer;  // The number, or the place of the right choice.
};

Posed pose(Question question, std::mt19937_64& random);

}  // namespace gpulab::quiz
