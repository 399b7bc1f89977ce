#include "course/formats/teachers_catalogue.hpp"

#include "core/source_text.hpp"
#include "core/text.hpp"
#include "course/formats/course_files.hpp"
#include "course/formats/lab_folder.hpp"
#include "course/param_values.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

void set_default(LabSpec& lab, const Node& value, bool for_emulator) {
  Names names;
  for (const ParamSpec& param : lab.params) {
    if (!param.is_optional()) names.push_back(param.name);
  }
  value.require_among(value.key(), names, "parameter");
  ParamSpec& param = *std::ranges::find(lab.params, value.key(), &ParamSpec::name);
  const std::string text = value.json().is_string() ? value.text() : value.json().dump();
  const Value largest =
      std::ranges::max(value.located([&] { return parse_sweep(param, text); }), {}, &Point::value)
          .value;

  if (!param.follows.empty()) {
    const ParamSpec& leader = *lab.param(param.follows);
    param.gpu_default = leader.gpu_default;
    param.emulator_default = leader.emulator_default;
    param.follows.clear();
  }
  (for_emulator ? param.emulator_default : param.gpu_default) = text;
  if (!for_emulator) param.small_card_default.clear();
  // The emulator keeps its own size only where that is the smaller.
  if (!for_emulator && !param.emulator_default.empty() &&
      largest < parse_sweep(param, param.emulator_default).back().value) {
    param.emulator_default = text;
  }
}

void set_goal(LabSpec& lab, const Node& changes) {
  if (!lab.exercise) changes.refuse("{} has no exercise", lab.id);
  auto& goals = lab.exercise->goals;
  auto goal = std::ranges::find(goals, changes.key(), &GoalSpec::id);
  if (goal == goals.end() && !changes.has("count")) {
    Names ids(goals.size());
    std::ranges::transform(goals, ids.begin(), &GoalSpec::id);
    changes.refuse("{} has the goals {}; a new one needs a count", lab.id, listed(ids, "and"));
  }
  if (changes.json().is_null()) {
    goals.erase(goal);
    return;
  }
  if (goal == goals.end()) goal = goals.insert(goal, {.id = changes.key(), .text = changes.key()});
  change_goal(*goal, changes, *lab.exercise);
}

// In the order of their names.
std::vector<fs::path> folders_in(const fs::path& folder) {
  std::error_code unreadable;
  std::vector<fs::path> folders(fs::directory_iterator(folder, unreadable), {});
  std::erase_if(folders, [&](const fs::path& each) {
    return is_hidden(each) || !is_directory(each, unreadable);
  });
  std::ranges::sort(folders);
  return folders;
}

class CourseReader {
 public:
  explicit CourseReader(const Files& built_in)
      : base_(load_course(built_in)),
        commons_(built_in),
        course_{.kernel_files = base_.kernel_files} {}

  Course read(const fs::path& path) {
    std::error_code absent;
    if (is_directory(path, absent)) {
      read_folder(path);
    } else if (is_archive(path)) {
      read_folder(without_wrapper(unpacked_once(path)));
    } else if (path.filename() == lab_file) {
      read_folder(path.has_parent_path() ? path.parent_path() : ".");
    } else {
      read_catalogue(path);
    }
    course_.path = path;
    return std::move(course_);
  }

 private:
  static bool has(const fs::path& folder, const char* file) {
    std::error_code absent;
    return exists(folder / file, absent);
  }

  // An archive is often made of the folder that holds the course.
  static fs::path without_wrapper(const fs::path& folder) {
    const auto inside = folders_in(folder);
    return inside.size() == 1 && !has(folder, catalogue_file) && !has(folder, lab_file) ? inside[0]
                                                                                        : folder;
  }

  void read_folder(const fs::path& folder) {
    if (has(folder, catalogue_file)) return read_catalogue(folder / catalogue_file);
    course_.folder = folder;
    for (const fs::path& each : has(folder, lab_file) ? std::vector{folder} : folders_in(folder)) {
      if (has(each, lab_file)) add(own_lab(each));
    }
    if (course_.labs.empty()) {
      throw UsageError("{} has no {} and no {}; `gpulab new NAME` writes a lab", folder.string(),
                       lab_file, catalogue_file);
    }
  }

  void read_catalogue(const fs::path& file) {
    const Json document = read_json_file(file);
    const Node root(document, file);
    course_.folder = file.parent_path();
    course_.files.push_back(file);
    root.allow_only({"$schema", "schema", "labs", "kernels", "rubric"});
    if (root.has("schema") && root["schema"].json() != 1)
      root["schema"].refuse("this gpulab reads only schema 1");

    Names kernels;
    for (const auto& [name, text] : base_.kernel_files) kernels.push_back(name);
    for (const Node& kernel : root["kernels"].members()) {
      kernel.require_among(kernel.key(), kernels, "kernel file");
      course_.kernel_files[kernel.key()] = text_named_by(kernel);
    }
    if (!root["labs"].json().is_array() || root["labs"].json().empty())
      root["labs"].refuse("it must be a list of at least one lab");
    for (const Node& entry : root["labs"].items()) {
      LabSpec lab = chosen_lab(entry);
      if (lab.exercise) change_rubric(lab.exercise->rubric, root["rubric"]);
      if (entry.json().is_object()) change_lab(lab, entry);
      entry.located([&] { add(std::move(lab)); });
    }
  }

  LabSpec chosen_lab(const Node& entry) {
    const auto built_in = [&](const Node& id) {
      const auto name = id.as<std::string>();
      return id.located([&] { return base_.lab(name); });
    };
    if (entry.json().is_string()) return built_in(entry);
    entry.allow_only({"id", "folder", "title", "summary", "lesson", "questions", "hints",
                      "defaults", "emulator_defaults", "goals", "rubric"});
    if (entry.has("id") == entry.has("folder")) entry.refuse("it needs either an id or a folder");
    if (entry.has("id")) return built_in(entry["id"]);
    const fs::path folder = (fs::path(course_.folder) / entry["folder"].text()).lexically_normal();
    if (!has(folder, lab_file))
      entry["folder"].refuse("there is no {}", (folder / lab_file).string());
    return own_lab(folder);
  }

  void change_lab(LabSpec& lab, const Node& entry) {
    if (entry.has("title")) {
      const std::string old_heading = "# " + lab.title;
      if (lab.summary == lab.title) lab.summary = entry["title"].text();
      lab.title = entry["title"].text();
      if (lab.lesson.starts_with(old_heading))
        lab.lesson.replace(0, old_heading.size(), "# " + lab.title);
    }
    lab.summary = entry["summary"].value_or(lab.summary);
    if (entry.has("lesson")) lab.lesson = text_named_by(entry["lesson"]);
    if (entry.has("questions")) lab.questions = read_questions(entry["questions"], lab);
    for (const Node& value : entry["defaults"].members()) set_default(lab, value, false);
    for (const Node& value : entry["emulator_defaults"].members()) set_default(lab, value, true);
    for (const Node& changes : entry["goals"].members()) set_goal(lab, changes);
    if (!entry.has("rubric") && !entry.has("hints")) return;
    if (!lab.exercise) entry.refuse("{} has no exercise", lab.id);
    change_rubric(lab.exercise->rubric, entry["rubric"]);
    lab.exercise->hints = entry["hints"].value_or(lab.exercise->hints);
  }

  LabSpec own_lab(const fs::path& path) {
    const LabFolder folder = open_lab_folder(path);
    for (const auto& [name, text] : folder.files) {
      if (is_kernel_file(name)) course_.kernel_files[folder.path_of(name)] = text;
    }
    return read_lab_folder(folder, commons_);
  }

  std::string text_named_by(const Node& name) {
    const fs::path file = fs::path(course_.folder) / name.as<std::string>();
    course_.files.push_back(file);
    return name.located([&] { return std::string(SourceText(read_source(file)).body()); });
  }

  void add(LabSpec lab) {
    if (course_.find_lab(lab.id) != nullptr) throw UsageError("{} is listed twice", lab.id);
    course_.labs.push_back(std::move(lab));
  }

  Course base_;
  Commons commons_;
  Course course_;
};

}  // namespace

Course read_teachers_course(const fs::path& path, const Files& built_in) {
  return CourseReader(built_in).read(path);
}

}  // namespace gpulab
