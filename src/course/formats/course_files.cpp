#include "course/formats/course_files.hpp"

#include "core/numbers.hpp"
#include "course/formats/json_keys.hpp"

namespace gpulab {
namespace {

// Sizes may be written as on the command line, such as "2^28".
std::string text_at(const Json& entry, const char* key) {
  const Json value = entry.value(key, Json(""));
  return value.is_string() ? value.get<std::string>() : value.dump();
}

ParamSpec read_param(const Json& own, const Json& common) {
  Json entry = common.value(own.at("name").get<std::string>(), Json::object());
  entry.merge_patch(own);
  return {.name = entry.at("name"),
          .type = entry.at("type"),
          .help = entry.at("help"),
          .min = parse_number(text_at(entry, "min")).value_or(0),
          .max = parse_number(text_at(entry, "max")).value_or(0),
          .max_counts = text_at(entry, "max_counts"),
          .allowed = entry.value("allowed", Json::array()),
          .gpu_default = text_at(entry, "default"),
          .small_card_default = text_at(entry, "small_card_default"),
          .emulator_default = text_at(entry, "emulator_default"),
          .follows = text_at(entry, "follows"),
          .shorthand = entry.value("shorthand", false),
          .replaces = entry.value("replaces", Json::array())};
}

VariantSpec read_variant(const Json& entry, const LabSpec& lab) {
  const std::string id = entry.at("id");
  const bool baseline = entry.value("baseline", false);
  return {.id = id,
          .summary = entry.at("summary"),
          .params = entry.value("params", Json::array()),
          .source = baseline ? "" : entry.value("source", fmt::format("{}/{}.cu", lab.id, id)),
          .min_capability = entry.value("min_capability", 75),
          .emulable = entry.value("emulable", !baseline),
          .baseline = baseline,
          .runs_on_cpu = entry.value("runs_on_cpu", false),
          .demonstrates = entry.value("demonstrates", Json()).get<std::optional<FindingKind>>()};
}

ExerciseSpec read_exercise(Json entry, const Json& common_goals) {
  for (Json& goal : entry.at("goals")) {
    Json whole = common_goals.value(goal.at("id").get<std::string>(), Json::object());
    whole.merge_patch(goal);
    goal = whole;
  }
  return entry.get<ExerciseSpec>();
}

LabSpec read_lab(const Json& entry, const Json& common_params) {
  LabSpec lab{.id = entry.at("id"),
              .title = entry.at("title"),
              .summary = entry.at("summary"),
              .topics = entry.at("topics"),
              .watch = entry.value("watch", Json::array()),
              .reads_counters = entry.value("reads_counters", false),
              .awkward_sizes = entry.value("awkward_sizes", Json::array())};
  for (const Json& param : entry.at("params"))
    lab.params.push_back(read_param(param, common_params));
  for (const Json& variant : entry.at("variants"))
    lab.variants.push_back(read_variant(variant, lab));
  return lab;
}

}  // namespace

Course load_course(const Files& files) {
  const Json catalogue = Json::parse(text_of(files, "labs.json"));
  const Json exercises = Json::parse(text_of(files, "exercises/exercises.json"));
  const std::vector<Question> questions = Json::parse(text_of(files, "quiz/questions.json"));

  Course course{.kernel_files = files_under(files, kernel_folder)};
  for (const Json& entry : catalogue.at("labs")) {
    LabSpec& lab = course.labs.emplace_back(read_lab(entry, catalogue.at("common_params")));
    lab.lesson = text_of(files, "lessons/" + lab.id + ".md");
    for (const Question& question : questions) {
      if (std::ranges::count(lab.topics, question.topic) > 0) lab.questions.push_back(question);
    }
    if (!exercises.at("exercises").contains(lab.id)) continue;
    ExerciseSpec& exercise = lab.exercise.emplace(
        read_exercise(exercises.at("exercises").at(lab.id), exercises.at("common_goals")));
    exercise.starter = text_of(files, "exercises/" + lab.id + "/starter.cu");
    exercise.params = lab.params;
  }
  return course;
}

}  // namespace gpulab
