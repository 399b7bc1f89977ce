#include "cli/grading/returns.hpp"

#include <fmt/ranges.h>

#include "core/text.hpp"
#include "os/files.hpp"
#include "report/class_pages.hpp"
#include "report/gradescope.hpp"

namespace gpulab::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* teachers_page = "index";

// Each can name a file on any system, and no two are the same.
std::vector<std::string> file_names_for(std::span<const Result> results) {
  std::set<std::string> taken{teachers_page};
  std::vector<std::string> names;
  for (const Result& result : results) {
    std::string base = result.marking.student.value_or("").substr(0, 200);
    std::ranges::replace_if(
        base,
        [](unsigned char c) {
          return c < ' ' || std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos;
        },
        '_');
    if (base.empty() || base.starts_with('.')) base.insert(0, "_");
    std::string name = base;
    for (int count = 2; !taken.insert(lowercase(name)).second; ++count)
      name = fmt::format("{} ({})", base, count);
    names.push_back(name);
  }
  return names;
}

// The next run would take it for a student's.
void prepare_folder(const std::string& flag, const fs::path& folder, const Arguments& arguments) {
  if (is_within(fs::absolute(folder), arguments.value("DIR")))
    throw UsageError("{} {} lies among the submissions; choose a folder outside them", flag,
                     folder.string());
  make_folder(folder);
  require_writable(folder / "trial");
}

}  // namespace

Returns::Returns(const Arguments& arguments, const std::string& lab)
    : gradescope_(arguments.value("--gradescope")), feedback_(arguments.value("--feedback")) {
  if (arguments.has("--roster")) {
    if (lab.empty())
      throw UsageError("--roster takes the marks of one exercise; name it with --lab");
    const fs::path file = arguments.value("--roster");
    roster_.emplace(file, arguments.value("--column"), lab);
    marked_roster_ = file.parent_path() / (file.stem().string() + "-marked.csv");
    require_writable(marked_roster_);
  } else if (arguments.has("--column")) {
    throw UsageError("--column names a column of the gradebook, so it needs --roster");
  }
  if (is_for_one_student()) {
    require_writable(gradescope_);
  } else if (!gradescope_.empty()) {
    prepare_folder("--gradescope", gradescope_, arguments);
  }
  if (!feedback_.empty()) prepare_folder("--feedback", feedback_, arguments);
}

bool Returns::is_for_one_student() const { return gradescope_.extension() == ".json"; }

std::vector<std::string> Returns::fill_in_roster(std::span<Result> results) {
  if (!roster_) return {};
  const teaching::Roster::Gaps gaps = roster_->fill_in(results);
  std::vector<std::string> notes;
  for (const auto& [lead, names] : {std::pair{"Missing, with no submission", gaps.missing},
                                    {"Left without a mark in the roster", gaps.unmarked},
                                    {"Not found in the roster", gaps.unlisted}}) {
    if (!names.empty()) notes.push_back(fmt::format("{}: {}.", lead, fmt::join(names, "; ")));
  }
  return notes;
}

std::vector<std::string> Returns::write(std::span<const Result> results,
                                        const std::vector<std::string>& notes) const {
  std::vector<std::string> told;
  const std::vector<std::string> names = file_names_for(results);
  if (roster_) {
    write_file(marked_roster_, roster_->text());
    told.push_back(fmt::format("Wrote {}, with the marks under '{}'.", marked_roster_.string(),
                               roster_->heading()));
  }
  for (std::size_t k = 0; k < results.size(); ++k) {
    if (!feedback_.empty())
      write_file(feedback_ / (names[k] + ".html"), to_html(report::student_page(results[k])));
    if (gradescope_.empty()) continue;
    if (!is_for_one_student()) make_folder(gradescope_ / names[k]);
    write_file(is_for_one_student() ? gradescope_ : gradescope_ / names[k] / "results.json",
               report::gradescope_json(results[k]));
  }
  if (!gradescope_.empty())
    told.push_back(fmt::format("Wrote {} for Gradescope.", gradescope_.string()));
  if (!feedback_.empty()) {
    const fs::path page = feedback_ / fmt::format("{}.html", teachers_page);
    write_file(page, to_html(report::teacher_page(results, notes)));
    told.push_back(fmt::format("Wrote a page for each student in {}. {} is for you alone.",
                               feedback_.string(), page.string()));
  }
  return told;
}

}  // namespace gpulab::cli
