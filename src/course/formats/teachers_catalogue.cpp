#include "course/formats/teachers_catalogue.hpp"

#include "core/source_text.hpp"
#include "core/text.hpp"
#include "course/formats/json_keys.hpp"
#include "course/param_values.hpp"
#include "json/json_file.hpp"
#include "os/files.hpp"
#include "results/counters.hpp"

namespace gpulab {
namespace {

using Names = std::vector<std::string>;

void require_among(const std::string& name, const Names& known, std::string_view what) {
  if (std::ranges::count(known, name) > 0) return;
  throw UsageError("there is no {} '{}'; {}", what, name,
                   suggestion(name, known, "choose " + listed(known, "or")));
}

void require_counters(const Names& names) {
  Names known;
  for (const NamedCounter& counter : all_counters) known.emplace_back(counter.name);
  for (const std::string& name : names) require_among(name, known, "counter");
}

void set_default(LabSpec& lab, const std::string& name, const Json& value, bool for_emulator) {
  Names names;
  for (const ParamSpec& param : lab.params) {
    if (!param.is_optional()) names.push_back(param.name);
  }
  require_among(name, names, "parameter");
  ParamSpec& param = *std::ranges::find(lab.params, name, &ParamSpec::name);
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  const Value largest = std::ranges::max(parse_sweep(param, text), {}, &Point::value).value;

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

// It keeps the path to the key that it is reading, for the message if that is wrong.
class CatalogueReader {
 public:
  CatalogueReader(const Course& base, std::filesystem::path folder)
      : base_(base), folder_(std::move(folder)) {}

  Course read(const Json& document) {
    Course course{.kernel_files = base_.kernel_files};
    for_each_key(document, {"schema", "labs", "kernels"},
                 [&](const std::string& key, const Json& value) {
                   if (key == "schema" && value != 1)
                     throw UsageError("this gpulab reads only schema 1");
                   if (key == "kernels") replace_kernels(value, course.kernel_files);
                 });
    path_ = "labs";
    const Json labs = document.value("labs", Json());
    if (!labs.is_array() || labs.empty()) throw UsageError("it must be a list of at least one lab");
    for (const Json& entry : labs) {
      path_ = fmt::format("labs[{}]", course.labs.size());
      LabSpec lab = read_lab(entry.is_string() ? Json{{"id", entry}} : entry);
      if (course.find_lab(lab.id) != nullptr) throw UsageError("{} is listed twice", lab.id);
      course.labs.push_back(std::move(lab));
    }
    return course;
  }

  const std::string& path() const { return path_; }

 private:
  // Any key is allowed if `known` is empty.
  void for_each_key(const Json& object, const Names& known,
                    const std::function<void(const std::string&, const Json&)>& visit) {
    if (!object.is_object()) throw UsageError("it must be an object, not a {}", object.type_name());
    const std::string outer = path_;
    for (const auto& item : object.items()) {
      path_ = outer.empty() ? item.key() : outer + "." + item.key();
      if (!known.empty()) require_among(item.key(), known, "key");
      visit(item.key(), item.value());
    }
    path_ = outer;
  }

  void replace_kernels(const Json& replacements, Files& files) {
    Names known;
    for (const auto& [name, text] : files) known.push_back(name);
    for_each_key(replacements, {}, [&](const std::string& name, const Json& file) {
      require_among(name, known, "kernel file");
      files[name] = SourceText(read_file(folder_ / file.get<std::string>())).body();
    });
  }

  LabSpec read_lab(const Json& entry) {
    LabSpec lab;
    const Names keys{"id", "defaults", "emulator_defaults", "goals"};
    for_each_key(entry, keys, [&](const std::string& key, const Json& value) {
      if (key == "id") lab = base_.lab(value.get<std::string>());
    });
    if (lab.id.empty()) throw UsageError("it needs an id");

    const std::string outer = path_;
    for (const std::string& key : std::span(keys).subspan(1)) {
      path_ = fmt::format("{}.{}", outer, key);
      for_each_key(entry.value(key, Json::object()), {},
                   [&](const std::string& name, const Json& value) {
                     key == "goals" ? set_goal(lab, name, value)
                                    : set_default(lab, name, value, key != "defaults");
                   });
    }
    path_ = outer;
    return lab;
  }

  void set_goal(LabSpec& lab, const std::string& id, const Json& changes) {
    if (!lab.exercise) throw UsageError("{} has no exercise", lab.id);
    auto& goals = lab.exercise->goals;
    auto goal = std::ranges::find(goals, id, &GoalSpec::id);
    if (goal == goals.end() && !changes.contains("count")) {
      Names ids(goals.size());
      std::ranges::transform(goals, ids.begin(), &GoalSpec::id);
      throw UsageError("{} has the goals {}; a new one needs a count", lab.id, listed(ids, "and"));
    }
    if (changes.is_null()) {
      goals.erase(goal);
      return;
    }

    if (goal == goals.end()) goal = goals.insert(goal, {.id = id, .text = id});
    for_each_key(changes, {"text", "count", "per", "at_most", "at_least", "hints"},
                 [&](const std::string& key, const Json& value) {
                   Json{{key, value}}.get_to(*goal);
                   require_counters(goal->count);
                   require_counters(goal->per);
                 });
    if (goal->count.empty()) throw UsageError("its count must name a counter");
    if (goal->at_most.has_value() == goal->at_least.has_value())
      throw UsageError("it needs one of at_most and at_least");
  }

  const Course& base_;
  std::filesystem::path folder_;
  std::string path_;
};

}  // namespace

Course read_teachers_catalogue(const std::filesystem::path& file, const Course& base) {
  const Json document = read_json_file(file);
  CatalogueReader reader(base, file.parent_path());
  const auto located = [&](std::string_view message) {
    return UsageError("{}: {}{}{}", file.string(), reader.path(), reader.path().empty() ? "" : ": ",
                      message);
  };
  try {
    return reader.read(document);
  } catch (const Error& error) {
    throw located(error.what());
  } catch (const Json::exception& error) {
    throw located(message_of(error));
  }
}

}  // namespace gpulab
