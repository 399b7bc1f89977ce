#include "cli/course_choice.hpp"

#include "core/text.hpp"
#include "course/formats/course_files.hpp"
#include "course/formats/teachers_catalogue.hpp"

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

}  // namespace

std::shared_ptr<const Course> choose_course(const std::vector<std::string>& words,
                                            std::shared_ptr<const Course> current) {
  const auto file = catalogue_in(words);
  if (!file && current) return current;
  Course built_in = load_course(embedded_files());
  return std::make_shared<const Course>(file ? read_teachers_catalogue(*file, built_in)
                                             : std::move(built_in));
}

}  // namespace gpulab::cli
