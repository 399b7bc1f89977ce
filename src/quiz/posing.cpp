#include "quiz/posing.hpp"

#include <bit>

#include "core/error.hpp"
#include "core/text.hpp"
#include "course/param_values.hpp"
#include "hardware/occupancy.hpp"

namespace gpulab::quiz {

namespace {

using Numbers = std::map<std::string, Index>;

Index evaluate(Formula formula, Numbers v) {
  switch (formula) {
    case Formula::thread_index: return v["block_index"] * v["block"] + v["thread"];
    case Formula::blocks: return ceil_div(v["n"], v["block"]);
    case Formula::spare_threads: return round_up(v["n"], v["block"]) - v["n"];
    case Formula::warps: return ceil_div(v["block"], warp_size);
    case Formula::tree_steps: return std::bit_width<std::uint64_t>(v["n"] - 1);
    case Formula::bank_turns: return std::gcd(v["stride"], warp_size);
    case Formula::resident_blocks: break;
  }
  return calculate_occupancy(gpu_model("h100"), {v["block"], v["registers"]}).blocks_per_sm;
}

Posed with_numbers(Question question, std::mt19937_64& random) {
  Numbers numbers;
  for (const auto& [name, range] : question.draws) {
    const auto points = parse_sweep({.name = name, .type = ParamType::integer, .max = 1e9}, range);
    numbers[name] = std::get<Index>(points[random() % points.size()].value);
  }
  const Index answer = numbers["answer"] = evaluate(question.formula, numbers);

  const auto fill_in = [&](std::string& text) {
    for (const auto& [name, number] : numbers)
      text = replace_all(text, fmt::format("{{{}}}", name), std::to_string(number));
  };
  fill_in(question.text);
  fill_in(question.why);
  if (auto& claim = question.experiment) {
    for (auto& [name, value] : claim->settings) fill_in(value);
    std::ranges::for_each(claim->rows, fill_in);
    claim->at_least = claim->at_most = answer;
  }
  return {question, answer};
}

}  // namespace

Posed pose(Question question, std::mt19937_64& random) {
  if (question.choices.empty()) return with_numbers(std::move(question), random);
  const std::string right = question.choices.front();
  std::ranges::shuffle(question.choices, random);
  const Index answer = std::ranges::find(question.choices, right) - question.choices.begin();
  return {std::move(question), answer};
}

}  // namespace gpulab::quiz
