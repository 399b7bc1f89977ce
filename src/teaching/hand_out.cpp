#include "teaching/hand_out.hpp"

#include "core/error.hpp"
#include "course/formats/lab_folder.hpp"
#include "course/formats/teachers_catalogue.hpp"
#include "os/files.hpp"

namespace gpulab::teaching {
namespace {

bool is_for_students(const std::string& name, const LabSpec& lab) {
  if (!name.ends_with(".cu") || name.starts_with("starter") || name == "example.cu") return true;
  const std::string id = name.substr(0, name.size() - 3);
  return lab.recipe && id != "solution" && lab.recipe->variants.contains(id) &&
         !lab.recipe->variants.at(id).is_private;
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
    for (const auto& [name, text] : folder.files) {
      if (is_for_students(name, lab)) files[inside(folder.path_of(name))] = text;
    }
  }
  return files;
}

}  // namespace gpulab::teaching
