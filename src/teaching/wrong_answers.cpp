#include "teaching/wrong_answers.hpp"

#include "runner/recipe/answer.hpp"
#include "runner/recipe/driver.hpp"
#include "runner/workspace.hpp"

namespace gpulab::teaching {
namespace {

// One trial's data, with its right answer and its judge.
struct Examination {
  HostArrays before, right;
  Answer answer;
};

Examination examination_of(const Recipe& recipe, Lab& lab, Trial trial) {
  std::deque<std::vector<std::byte>> data;
  std::vector<const BufferSpec*> specs;
  for (BufferSpec& spec : lab.buffers()) {
    spec.host = data.emplace_back(spec.layout.bytes()).data();
    if (spec.generate) spec.generate(0, data.back(), seed_of(spec, 1, trial), trial);
    specs.push_back(&spec);
  }
  const HostArrays before = arrays_before(recipe, specs);
  return {
      before, after_reference(recipe, lab.params(), before), {recipe, lab.params(), before, trial}};
}

// Of the last few, the one whose loss should show most.
Index telling_element(const HostArray& array) {
  Index best = array.size() - 1;
  for (Index i = std::max<Index>(0, array.size() - 16); i < array.size(); ++i) {
    if (std::abs(array.at(i)) > std::abs(array.at(best))) best = i;
  }
  return best;
}

}  // namespace

std::vector<WrongAnswer> try_wrong_answers(const LabSpec& spec, const Params& problem) {
  const Recipe& recipe = spec.recipe.value();
  Lab lab(problem);
  driver_of(spec, {})(lab);
  std::vector<Examination> trials;
  for (const Trial trial : lab.trials()) trials.push_back(examination_of(recipe, lab, trial));

  // `spoil` gives the bytes of one output, gone wrong.
  using Spoiler = std::function<HostArray(const Examination&, std::size_t)>;
  const auto passes_in = [&](const Spoiler& spoil) -> std::string {
    for (std::size_t k = 0; k < lab.buffers().size(); ++k) {
      const auto is_caught = [&](const Examination& trial) {
        return trial.answer.judge(k, spoil(trial, k).bytes()).wrong > 0;
      };
      if (lab.buffers()[k].reference && std::ranges::none_of(trials, is_caught))
        return lab.buffers()[k].layout.name;
    }
    return "";
  };

  const Spoiler zeros = [](const Examination& trial, std::size_t k) {
    HostArray output = trial.right[k];
    std::ranges::fill(output.bytes(), std::byte{0});
    return output;
  };
  const Spoiler nan = [](const Examination& trial, std::size_t k) {
    HostArray output = trial.right[k];
    output.unset(telling_element(output));
    return output;
  };
  // A maximum, for one, may not depend on an input that is dropped. It then loses an output.
  const Spoiler dropped = [&](const Examination& trial, std::size_t k) {
    HostArrays inputs = trial.before;
    for (HostArray& array : inputs) {
      if (array.recipe().has_data()) array.set(telling_element(array), 0);
    }
    HostArray output = after_reference(recipe, problem, inputs)[k];
    if (std::ranges::equal(output.bytes(), trial.right[k].bytes()))
      output.set(telling_element(output), 0);
    return output;
  };
  return {{"an output of zeros", passes_in(zeros)},
          {"an output with a NaN", passes_in(nan)},
          {"an answer that drops one element", passes_in(dropped)}};
}

}  // namespace gpulab::teaching
