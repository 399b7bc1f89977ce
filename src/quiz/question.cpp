#include "quiz/question.hpp"

#include <bit>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "device/occupancy.hpp"
#include "runner/json.hpp"
#include "runner/sweep.hpp"

namespace gpulab::quiz {

void fields(Experiment& experiment, auto field) {
  field("settings", experiment.settings);
  field("rows", experiment.rows);
  field("figure", experiment.figure);
  field("at_least", experiment.at_least);
  field("at_most", experiment.at_most);
}

void fields(Question& question, auto field) {
  field("id", question.id);
  field("topic", question.topic);
  field("text", question.text);
  field("why", question.why);
  field("experiment", question.experiment);
  field("choices", question.choices);
  field("draws", question.draws);
  field("formula", question.formula);
}

namespace {

using Numbers = std::map<std::string, Index>;

Index evaluate(const std::string& formula, Numbers v) {
  if (formula == "thread-index") return v["block_index"] * v["block"] + v["thread"];
  if (formula == "blocks") return ceil_div(v["n"], v["block"]);
  if (formula == "spare-threads") return round_up(v["n"], v["block"]) - v["n"];
  if (formula == "warps") return ceil_div(v["block"], warp_size);
  if (formula == "tree-steps") return std::bit_width<std::uint64_t>(v["n"] - 1);
  if (formula == "bank-turns") return std::gcd(v["stride"], warp_size);
  if (formula == "resident-blocks")
    return calculate_occupancy(gpu_model("h100"), {v["block"], v["registers"]}).blocks_per_sm;
  throw std::logic_error("there is no formula " + formula);
}

Posed with_numbers(Question question, std::mt19937_64& random) {
  Numbers numbers;
  for (const auto& [name, range] : question.draws) {
    const auto points = parse_sweep({.name = name, .type = ParamType::integer, .max = 1e9}, range);
    numbers[name] = std::get<Index>(points[random() % points.size()].value);
  }
  const Index answer = numbers["answer"] = evaluate(question.formula, numbers);

  std::string text = Json(question).dump();
  for (const auto& [name, number] : numbers)
    text = replace_all(text, fmt::format("{{{}}}", name), std::to_string(number));
  question = Json::parse(text).get<Question>();
  if (question.experiment) question.experiment->at_least = question.experiment->at_most = answer;
  return {question, answer};
}

}  // namespace

const std::vector<Question>& all_questions() {
  static const auto questions =
      Json::parse(embedded_file("quiz/questions.json")).get<std::vector<Question>>();
  return questions;
}

Posed pose(Question question, std::mt19937_64& random) {
  if (question.choices.empty()) return with_numbers(std::move(question), random);
  const std::string right = question.choices.front();
  std::ranges::shuffle(question.choices, random);
  const Index answer = std::ranges::find(question.choices, right) - question.choices.begin();
  return {std::move(question), answer};
}

}  // namespace gpulab::quiz
