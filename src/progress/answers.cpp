#include "progress/answers.hpp"

#include "progress/state_file.hpp"

namespace gpulab::progress {
namespace {

constexpr const char* answers_file = "quiz.json";

Answers answers_in(const Json& state) {
  return state.empty() ? Answers{} : state.at("last_answer_right").get<Answers>();
}

}  // namespace

Answers read_answers() {
  Answers answers;
  read_state(answers_file, [&](const Json& state) { answers = answers_in(state); });
  return answers;
}

void record_answer(const std::string& id, bool is_right) {
  change_state(answers_file, [&](Json& state) {
    auto answers = state.value("last_answer_right", Answers{});
    answers[id] = is_right;
    state["last_answer_right"] = answers;
  });
}

}  // namespace gpulab::progress
