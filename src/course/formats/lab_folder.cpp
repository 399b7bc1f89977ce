#include "course/formats/lab_folder.hpp"

#include <set>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "course/formats/json_keys.hpp"
#include "course/formats/recipe_reader.hpp"
#include "course/header.hpp"
#include "course/param_values.hpp"
#include "os/files.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_lab_file = std::size_t{4} << 20;

ProgramTask read_program(const Node& node) {
  node.allow_only({"runs", "any_order", "tolerance"});
  ProgramTask task{.any_order = node["any_order"].value_or(false),
                   .tolerance = node["tolerance"].value_or(ProgramTask{}.tolerance)};
  for (const Node& run : node.required("runs").items()) {
    run.allow_only({"arguments", "input", "prints"});
    ProgramCase& added = task.runs.emplace_back(ProgramCase{.input = run["input"].text()});
    for (const Node& word : run["arguments"].items()) added.arguments.push_back(word.text());
    for (const Node& line : run.required("prints").items()) added.prints.push_back(line.text());
  }
  if (task.runs.empty()) node["runs"].refuse("it needs at least one run");
  return task;
}

Settings read_settings(const Node& node, const LabSpec& lab) {
  std::vector<std::string> names;
  for (const ParamSpec& param : lab.params) names.push_back(param.name);
  Settings settings;
  for (const Node& member : node.members()) {
    member.require_among(member.key(), names, "size or parameter");
    const std::string text = settings[member.key()] = member.text();
    if (member.located([&] { return parse_sweep(*lab.param(member.key()), text); }).size() > 1)
      member.refuse("it must be one value");
  }
  return settings;
}

// Or a kernel would pass that has a parameter's default written into it.
void vary_parameters(ExerciseSpec& exercise, const LabSpec& lab, const Node& params) {
  for (const Node& entry : params.members()) {
    const ParamSpec* const param = lab.param(entry.key());
    if (param == nullptr || lab.problem({{param->name}}).empty() ||
        exercise.fixed.contains(param->name) || exercise.small.contains(param->name))
      continue;
    const std::string& usual =
        param->emulator_default.empty() ? param->gpu_default : param->emulator_default;
    const double value =
        parse_number(to_string(parse_sweep(*param, usual).front().value)).value_or(0);
    const double step = param->type == ParamType::integer ? 1
                        : value == 0                      ? 0.5
                                                          : std::abs(value) / 2;
    std::vector<Value> others = param->allowed;
    if (others.empty()) {
      others = {value + step <= param->max ? value + step : value - step};
      if (entry.has("min")) others.emplace_back(param->min);
      if (entry.has("max") && param->max <= 4 * value + 16) others.emplace_back(param->max);
    }
    for (const Value& other : others) exercise.also.push_back({{param->name, to_string(other)}});
  }
}

// A starter with no header gets one. Another lab's name there would mark students by that lab.
void name_lab_in_starters(ExerciseSpec& exercise, const LabSpec& lab, const LabFolder& folder) {
  for (std::size_t k = 0; k < exercise.parts.size(); ++k) {
    std::string& starter = exercise.parts[k].starter;
    const std::string file = folder.path_of(part_file("starter", k));
    if (const auto headers = included_by(part_file("starter", k), folder.files); !headers.empty()) {
      throw UsageError("{} includes {}, but students get the starter alone; copy the text into it",
                       file, headers.front());
    }
    Settings header = read_header(starter, file);
    if (header.empty()) {
      const std::string block = " block=" + to_string(tiling_of({}, exercise.extents).block);
      starter.insert(0,
                     fmt::format("// gpulab: lab={}{}\n", lab.id, exercise.program ? "" : block));
    } else if (header["lab"] != lab.id) {
      throw UsageError("{}: its `// gpulab:` line must say lab={}", file, lab.id);
    }
  }
}

ExerciseSpec read_exercise(const Node& root, const LabSpec& lab, const LabFolder& folder,
                           const Commons& commons) {
  ExerciseSpec exercise{.fixed = read_settings(root["fixed"], lab),
                        .small = read_settings(root["check_with"], lab),
                        .goals_at = read_settings(root["goals_at"], lab),
                        .hints = root["hints"].value_or<std::vector<std::string>>({}),
                        .parts = read_parts(folder.files),
                        .params = lab.params};
  if (lab.recipe) {
    exercise.extents = lab.recipe->extents;
    exercise.scans_totals = exercise.extents.size() == 1 && lab.recipe->launches.size() > 1;
  } else {
    exercise.program = read_program(root["program"]);
  }
  for (const Node& other : root["also_check"].items())
    exercise.also.push_back(read_settings(other, lab));
  vary_parameters(exercise, lab, root["params"]);
  read_goals(exercise, root["goals"], commons);
  change_rubric(exercise.rubric, root["rubric"]);
  name_lab_in_starters(exercise, lab, folder);
  return exercise;
}

}  // namespace

LabFolder open_lab_folder(const fs::path& path) {
  static const std::set<std::string> source_endings{".cu", ".cuh", ".h", ".hpp"};
  const auto text_at = [](const fs::path& file) {
    return std::string(SourceText(read_source(file, largest_lab_file)).body());
  };
  LabFolder folder{path, {{lab_file, text_at(path / lab_file)}}};
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, unreadable)) {
    const std::string name = entry.path().filename();
    const bool is_wanted = source_endings.contains(entry.path().extension()) ||
                           name == "lesson.md" || name == reference_file;
    if (is_wanted && !name.starts_with('.') && entry.is_regular_file(unreadable))
      folder.files[name] = text_at(entry);
  }
  return folder;
}

LabSpec read_lab_folder(const LabFolder& folder, const Commons& commons) {
  const Json document = parse_json(text_of(folder.files, lab_file), folder.path_of(lab_file));
  const Node root(document, folder.path_of(lab_file));
  std::vector<std::string> keys{"$schema", "schema", "id",    "title",     "summary",
                                "topics",  "goals",  "hints", "questions", "rubric"};
  const std::vector<std::string> for_kernels{
      "sizes", "params", "buffers", "launches", "requires",   "variants",   "bytes",
      "flops", "watch",  "fixed",   "goals_at", "check_with", "also_check", "program"};
  keys.insert(keys.end(), root.has("program") ? for_kernels.end() - 1 : for_kernels.begin(),
              for_kernels.end());
  root.allow_only(keys);
  if (root["schema"].value_or(1) != 1) root["schema"].refuse("this gpulab reads only schema 1");

  LabSpec lab{
      .id = root["id"].value_or(lowercase(fs::weakly_canonical(folder.path).filename().string())),
      .title = root.required("title").text(),
      .folder = folder.is_built_in ? "" : folder.path};
  root["id"].located([&] { require_lab_id(lab.id); });
  lab.summary = root["summary"].value_or(lab.title);
  lab.topics = root["topics"].value_or<std::vector<std::string>>({});
  lab.lesson = folder.files.contains("lesson.md") ? text_of(folder.files, "lesson.md")
                                                  : "# " + lab.title + "\n";
  lab.questions = read_questions(root["questions"], lab);
  if (!root.has("program")) {
    read_recipe(root, folder, commons, lab);
  } else if (folder.files.contains("example.cu")) {
    lab.example = text_of(folder.files, "example.cu");
  }
  if (folder.files.contains("starter.cu")) lab.exercise = read_exercise(root, lab, folder, commons);
  return lab;
}

void require_lab_id(const std::string& id) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  if (id.empty() || id.size() > 64 || id.find_first_not_of(letters) != std::string::npos ||
      id.starts_with('-') || id == "all") {
    throw UsageError(
        "'{}' cannot name a lab; use up to 64 lower-case letters, digits and hyphens, as in "
        "row-sums",
        id);
  }
}

}  // namespace gpulab
