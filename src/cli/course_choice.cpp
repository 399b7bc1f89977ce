#include "cli/course_choice.hpp"

#include <set>

#include "cli/output.hpp"
#include "core/text.hpp"
#include "course/formats/course_files.hpp"
#include "course/formats/teachers_catalogue.hpp"
#include "course/header.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"

namespace gpulab::cli {
namespace {

// If it is given twice, the later counts.
std::optional<std::string> catalogue_in(const std::vector<std::string>& words) {
  constexpr std::string_view joined_form = "--labs=";
  std::optional<std::string> file;
  for (std::size_t k = 0; k < words.size(); ++k) {
    const std::string word = lowercase(words[k]);
    if (word == "--labs" && k + 1 < words.size()) file = words[k + 1];
    if (word.starts_with(joined_form)) file = words[k].substr(joined_form.size());
  }
  return file;
}

// A lab's parameters become flags of these commands, beside their own.
void refuse_taken_flags(const Course& course) {
  std::set<std::string> taken{"--help", "--labs"};
  for (const Command& command : all_commands()) {
    for (const Option& option : command.options) {
      if (command.takes_lab_params) taken.insert(option.name);
    }
  }
  for (const LabSpec& lab : course.labs) {
    for (const ParamSpec& param : lab.params) {
      if (!taken.contains("--" + param.name)) continue;
      throw UsageError("{}/lab.json: params.{}: gpulab has a flag of that name; choose another",
                       lab.folder, param.name);
    }
  }
}

std::shared_ptr<const Course> teachers_course(const std::string& path) {
  auto course = std::make_shared<const Course>(read_teachers_course(path, embedded_files()));
  refuse_taken_flags(*course);
  return course;
}

// `start` writes a full path with no link in it. A file from somebody else cannot know one, and so
// cannot bring its own course along.
std::shared_ptr<const Course> course_named_by(const std::string& file, const Course& built_in) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(file, absent)) return nullptr;
  const std::string source = read_file(file);
  const auto path = course_named_in(source);
  if (!path) return nullptr;
  if (std::filesystem::canonical(*path, absent).string() == *path && !absent)
    return teachers_course(*path);
  const std::string missing =
      fmt::format("{} was started from the course at {}, which is not there", file, *path);
  if (built_in.find_lab(read_header(source, file)["lab"]) == nullptr)
    throw UsageError("{}; name the course with --labs", missing);
  say_aside("{}, so the built-in lab is used.\n", missing);
  return nullptr;
}

}  // namespace

std::shared_ptr<const Course> choose_course(const std::vector<std::string>& words,
                                            std::shared_ptr<const Course> current) {
  if (const auto path = catalogue_in(words)) return teachers_course(*path);
  return current ? std::move(current)
                 : std::make_shared<const Course>(load_course(embedded_files()));
}

std::shared_ptr<const Course> course_of_file(const std::vector<std::string>& words,
                                             const Course& chosen) {
  const std::string command = words.empty() ? "" : lowercase(words[0]);
  if (command != "check" && command != "profile") return nullptr;
  for (std::size_t k = 1; k < words.size() && chosen.path.empty(); ++k) {
    if (lowercase(words[k]).ends_with(".cu")) return course_named_by(words[k], chosen);
  }
  return nullptr;
}

bool is_course_path(const std::string& path) {
  std::error_code absent;
  return std::filesystem::is_directory(path, absent) || is_archive(path) || path.ends_with(".json");
}

}  // namespace gpulab::cli
