#include "teaching/hand_out.hpp"

#include "core/error.hpp"
#include "course/formats/lab_folder.hpp"
#include "course/formats/lab_parts.hpp"
#include "course/formats/teachers_catalogue.hpp"
#include "os/files.hpp"

namespace gpulab::teaching {
namespace {

bool is_for_students(const std::string& name, const LabSpec& lab) {
  if (!name.ends_with(".cu"))
    return name == lab_file || name == reference_file || name == "lesson.md";
  for (std::size_t k = 0; lab.exercise && k < lab.exercise->parts.size(); ++k) {
    if (name == part_file("starter", k)) return true;
  }
  const std::string id = name.substr(0, name.size() - 3);
  return id == "example" || (lab.recipe && id != "solution" && lab.recipe->variants.contains(id) &&
                             !lab.recipe->variants.at(id).is_private);
}

// A header that only the solution includes is part of the solution.
void add_with_headers(const std::string& name, const Files& folder, Files& chosen) {
  if (!chosen.emplace(name, folder.at(name)).second) return;
  for (const std::string& header : included_by(name, folder))
    add_with_headers(header, folder, chosen);
}

}  // namespace

Files files_for_students(const Course& course) {
  namespace fs = std::filesystem;
  const fs::path root =
      fs::absolute(course.folder.empty() ? "." : course.folder).lexically_normal();
  const auto inside = [&](const fs::path& file) {
    const fs::path path = fs::absolute(file).lexically_normal().lexically_relative(root);
    if (*path.begin() != "..") return path.string();
    throw UsageError("{} lies outside the course's folder, so it cannot be handed out",
                     file.string());
  };

  Files files;
  for (const std::string& file : course.files)
    files[file == course.files.front() ? catalogue_file : inside(file)] = read_file(file);
  for (const LabSpec& lab : course.labs) {
    if (lab.folder.empty()) continue;
    const LabFolder folder = open_lab_folder(lab.folder);
    Files chosen;
    for (const auto& [name, text] : folder.files) {
      if (is_for_students(name, lab)) add_with_headers(name, folder.files, chosen);
    }
    // A lab may take its id from its folder, so a course that is one lab keeps that folder.
    for (const auto& [name, text] : chosen) {
      const std::string path = inside(folder.path_of(name));
      files[path == name && course.files.empty() ? fmt::format("{}/{}", lab.id, name) : path] =
          text;
    }
  }
  return files;
}

}  // namespace gpulab::teaching
