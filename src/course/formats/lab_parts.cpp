#include "course/formats/lab_parts.hpp"

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "course/formats/json_keys.hpp"
#include "results/counters.hpp"

namespace gpulab {
namespace {

void require_counters(const Node& list, const ExerciseSpec& exercise) {
  std::vector<std::string> known;
  for (const NamedCounter& counter : all_counters) known.emplace_back(counter.name);
  if (exercise.program) known.insert(known.end(), program_measures.begin(), program_measures.end());
  for (const std::string& name : list.value_or<std::vector<std::string>>({}))
    list.require_among(name, known, "counter");
}

// Key by key, so that an error names the one that is wrong.
template <Record T>
void lay_over(T& record, const Node& changes) {
  for (const Node& member : changes.members())
    member.located([&] { Json{{member.key(), member.json()}}.get_to(record); });
}

}  // namespace

Commons::Commons(const Files& files)
    : params(Json::parse(text_of(files, "labs.json")).at("common_params")),
      goals(Json::parse(text_of(files, "exercises/exercises.json")).value("common_goals", Json())) {
}

ParamSpec read_param(const std::string& name, const Node& entry, const Commons& commons) {
  const Node common = Node(commons.params, "labs.json")[name];
  const auto at = [&](const char* key) { return entry.has(key) ? entry[key] : common[key]; };
  const auto limit = [&](const char* key, double otherwise) {
    const Node node = at(key);
    const std::string text = node.text();
    return text.empty() ? otherwise : node.located([&] { return require_number(key, text); });
  };
  const bool is_fractional = at("default").json().is_number_float();
  return {.name = name,
          .type = at("type").value_or(is_fractional ? ParamType::number : ParamType::integer),
          .help = at("help").value_or(name),
          .min = limit("min", is_fractional ? -0x1p40 : 0),
          .max = limit("max", 0x1p40),
          .max_counts = at("max_counts").text(),
          .allowed = at("allowed").value_or<std::vector<Value>>({}),
          .gpu_default = at("default").text(),
          .small_card_default = at("small_card_default").text(),
          .emulator_default = at("emulator_default").text(),
          .follows = at("follows").text(),
          .shorthand = at("shorthand").value_or(false),
          .replaces = at("replaces").value_or<std::vector<std::string>>({})};
}

void change_goal(GoalSpec& goal, const Node& changes, const ExerciseSpec& exercise) {
  changes.allow_only({"id", "text", "count", "per", "at_most", "at_least", "hints"});
  lay_over(goal, changes);
  require_counters(changes["count"], exercise);
  require_counters(changes["per"], exercise);
  if (goal.count.empty()) changes.refuse("its count must name a counter");
  if (goal.at_most.has_value() == goal.at_least.has_value())
    changes.refuse("it needs one of at_most and at_least");
}

void read_goals(ExerciseSpec& exercise, const Node& list, const Commons& commons) {
  std::vector<std::string> common_ids;
  for (const auto& item : commons.goals.items()) common_ids.push_back(item.key());
  for (const Node& item : list.items()) {
    const bool is_name = item.json().is_string();
    const auto id = (is_name ? item : item.required("id")).as<std::string>();
    if (!item.has("count")) item.require_among(id, common_ids, "common goal");
    if (std::ranges::count(exercise.goals, id, &GoalSpec::id) > 0)
      item.refuse("{} is listed twice", id);

    GoalSpec goal{.id = id, .text = id};
    if (commons.goals.contains(id)) commons.goals[id].get_to(goal);
    if (!is_name) change_goal(goal, item, exercise);
    if (!goal.at_most && !goal.at_least)
      item.refuse(R"({0} needs a bound, as in {{"id": "{0}", "at_most": 1000}})", id);
    exercise.goals.push_back(goal);
  }
}

void change_rubric(Rubric& rubric, const Node& changes) {
  std::vector<std::string> parts;
  fields(rubric, [&](const char* part, double /*weight*/) { parts.emplace_back(part); });
  changes.allow_only(parts);
  lay_over(rubric, changes);
  fields(rubric, [&](const char* part, double weight) {
    if (weight < 0 || weight > 1e6) changes[part].refuse("a weight goes from 0 to 1e6");
  });
  if (rubric.small_sizes + rubric.whole_tiles + rubric.partial_tiles == 0)
    changes.refuse("at least one group of sizes must have a weight");
}

std::vector<Question> read_questions(const Node& list, const LabSpec& lab) {
  std::vector<Question> questions;
  for (const Node& item : list.items()) {
    item.allow_only({"id", "text", "choices", "why"});
    const Node choices = item.required("choices");
    questions.push_back(
        {.id = item["id"].value_or(fmt::format("{}-{}", lab.id, questions.size() + 1)),
         .topic = lab.id,
         .text = item.required("text").text(),
         .why = item["why"].text()});
    for (const Node& choice : choices.items()) questions.back().choices.push_back(choice.text());
    // The next letter, q, ends a quiz.
    if (choices.items().size() < 2 || choices.items().size() > 16)
      choices.refuse("it needs from 2 to 16 answers, with the right one first");
  }
  return questions;
}

std::vector<ExercisePart> read_parts(const Files& folder) {
  std::vector<ExercisePart> parts;
  while (folder.contains(part_file("starter", parts.size()))) {
    auto solution = folder.find(part_file("solution", parts.size()));
    if (solution == folder.end()) solution = folder.find("solution.cu");
    parts.push_back({text_of(folder, part_file("starter", parts.size())),
                     solution == folder.end() ? "" : solution->second});
  }
  return parts;
}

std::vector<std::string> included_by(const std::string& name, const Files& folder) {
  std::vector<std::string> included;
  for (const std::string& line : lines_of(folder.at(name))) {
    const std::size_t start = line.find_first_of("\"<") + 1;
    const std::string_view directive = trim(std::string_view(line).substr(0, start - 1));
    if (!directive.starts_with('#') || !directive.ends_with("include")) continue;
    std::string header = line.substr(start, line.find_first_of("\">", start) - start);
    if (header.starts_with("./")) header.erase(0, 2);
    if (folder.contains(header)) included.push_back(header);
  }
  return included;
}

std::string part_file(std::string_view stem, std::size_t index) {
  return index == 0 ? fmt::format("{}.cu", stem) : fmt::format("{}-{}.cu", stem, index + 1);
}

}  // namespace gpulab
