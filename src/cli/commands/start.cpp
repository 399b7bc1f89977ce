#include "cli/command.hpp"
#include "cli/context.hpp"
#include "cli/learner.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "course/header.hpp"
#include "os/files.hpp"

namespace gpulab::cli {
namespace {

// The line after the header tells `check` where a teacher's course is.
std::string with_course(std::string starter, const Course& course) {
  if (course.path.empty()) return starter;
  const std::size_t after_header = starter.find('\n', starter.find("gpulab:")) + 1;
  return starter.insert(after_header, course_line(std::filesystem::canonical(course.path)));
}

Ending start(const Arguments& arguments, Context& context) {
  const LabSpec& lab = context.course->lab_with_exercise(arguments.value("LAB"));
  const std::string chosen = arguments.value("--output", lab.id + ".cu");
  if (!lowercase(chosen).ends_with(".cu")) throw UsageError("--output {} must end in .cu", chosen);

  const auto& parts = lab.required_exercise().parts;
  std::vector<std::string> files;
  std::vector<std::string> texts;
  for (const ExercisePart& part : parts) {
    const std::string& file = files.emplace_back(
        parts.size() == 1
            ? chosen
            : fmt::format("{}-{}.cu", chosen.substr(0, chosen.size() - 3), files.size() + 1));
    require_new(file, arguments);
    texts.push_back(with_course(part.starter, *context.course));
  }
  std::map<std::filesystem::path, std::string_view> contents;
  for (std::size_t k = 0; k < files.size(); ++k) contents[files[k]] = texts[k];
  write_files(contents);
  for (auto part = static_cast<int>(files.size()); part > 0; --part)
    remember_file(lab, part, files[part - 1]);
  say("Wrote {}. The task is at the top of the file. When you have tried it:\n  gpulab check {}\n",
      listed(files, "and"), shell_line({files.front()}));
  return Ending::passed;
}

}  // namespace

Command start_command() {
  return {.name = "start",
          .summary = "Start a lab's exercise: write a file for you to complete",
          .options = {{.name = "LAB", .help = "A lab with an exercise", .required = true},
                      {.name = "--output",
                       .value_name = "FILE",
                       .help = "Where to write it (default LAB.cu)",
                       .short_name = "-o"},
                      {"--force", "", "Replace the file if it exists", Takes::nothing}},
          .run = start};
}

}  // namespace gpulab::cli
