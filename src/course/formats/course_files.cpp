#include "course/formats/course_files.hpp"

#include "course/formats/json_keys.hpp"
#include "course/formats/lab_folder.hpp"

namespace gpulab {
namespace {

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

ExerciseSpec read_exercise(const Node& entry, const LabSpec& lab, const Files& files,
                           const Commons& commons) {
  Json without_goals = entry.json();
  without_goals.erase("goals");
  auto exercise = without_goals.get<ExerciseSpec>();
  read_goals(exercise, entry["goals"], commons);
  exercise.parts = read_parts(files_under(files, "exercises/" + lab.id + "/"));
  exercise.params = lab.params;
  return exercise;
}

LabSpec read_lab_with_driver(const Json& entry, const Files& files, const Commons& commons) {
  LabSpec lab{.id = entry.at("id"),
              .title = entry.at("title"),
              .summary = entry.at("summary"),
              .topics = entry.at("topics"),
              .watch = entry.value("watch", Json::array()),
              .reads_counters = entry.value("reads_counters", false)};
  for (const Json& param : entry.at("params"))
    lab.params.push_back(read_param(param.at("name"), {param, "labs.json"}, commons));
  for (const Json& variant : entry.at("variants"))
    lab.variants.push_back(read_variant(variant, lab));
  lab.lesson = text_of(files, "lessons/" + lab.id + ".md");
  return lab;
}

LabSpec read_lab(const Json& entry, const Files& files, const Commons& commons) {
  if (!entry.contains("folder")) return read_lab_with_driver(entry, files, commons);
  const std::string folder = entry.at("folder");
  return read_lab_folder({folder, files_under(files, folder + "/"), true}, commons);
}

}  // namespace

Course load_course(const Files& files) {
  const Commons commons(files);
  const Json catalogue = Json::parse(text_of(files, "labs.json"));
  const Json exercises = Json::parse(text_of(files, "exercises/exercises.json")).at("exercises");
  const std::vector<Question> questions = Json::parse(text_of(files, "quiz/questions.json"));

  Course course{.kernel_files = files_under(files, kernel_folder)};
  std::erase_if(course.kernel_files, [](const auto& file) {
    const std::string name = std::filesystem::path(file.first).stem();
    return !is_kernel_file(file.first) || name.starts_with("starter") || name == "solution" ||
           name == "example";
  });
  for (const Json& entry : catalogue.at("labs")) {
    LabSpec& lab = course.labs.emplace_back(read_lab(entry, files, commons));
    lab.awkward_sizes = entry.value("awkward_sizes", Json::array());
    for (const Question& question : questions) {
      if (std::ranges::count(lab.topics, question.topic) > 0) lab.questions.push_back(question);
    }
    if (exercises.contains(lab.id))
      lab.exercise = read_exercise({exercises.at(lab.id), "exercises.json"}, lab, files, commons);
  }
  return course;
}

}  // namespace gpulab
