#include "progress/notebook.hpp"

#include <chrono>

#include "core/error.hpp"
#include "os/files.hpp"
#include "os/user_folders.hpp"
#include "results/formats/json_reader.hpp"
#include "results/formats/json_writer.hpp"

namespace gpulab::progress {
namespace {

namespace fs = std::filesystem;

fs::path notebook_folder() { return state_folder() / "results"; }

// A file's name is its time and then its identity, so these are oldest first.
std::vector<fs::path> pages_in(const fs::path& folder) {
  std::error_code absent;
  std::vector<fs::path> files(fs::directory_iterator(folder, absent), {});
  std::erase_if(files, is_hidden);
  std::ranges::sort(files);
  return files;
}

std::string identity_of(const Document& document) {
  std::string all = document.device.name();
  for (const Result& row : document.results) {
    all += fmt::format("{} {} {} {}", row.variant, to_string(row.params), row.profile.lines.empty(),
                       row.marking.tallies.empty());
    for (const auto& [name, source] : row.code.sources) all += name + source.text();
    all += row.failure() != nullptr ? row.reason() : "";
  }
  return fmt::format("{:x}", std::hash<std::string>{}(all));
}

}  // namespace

void keep_in_notebook(const Document& document) {
  const std::vector<Result>& rows = document.results;
  if (rows.empty() || rows.size() > most_kept_rows || rows.front().lab != rows.back().lab ||
      !notebook_folder().is_absolute())
    return;
  const fs::path folder = notebook_folder() / rows.front().lab;
  const std::string ending = "-" + identity_of(document) + ".json";
  const std::vector<fs::path> earlier = pages_in(folder);
  make_folder(folder);
  write_file(
      folder / fmt::format("{:020}{}", std::chrono::system_clock::now().time_since_epoch().count(),
                           ending),
      results_json(document));

  std::error_code another_was_first;
  bool has_first_copy = false;  // It fixes the attempt's number.
  for (std::size_t k = 0; k < earlier.size(); ++k) {
    const bool is_spare =
        earlier[k].string().ends_with(ending) && std::exchange(has_first_copy, true);
    // The first is kept, since a report sets the last attempt against it.
    const bool is_too_old = k > 0 && k + most_kept_documents <= earlier.size() + 1;
    if (is_too_old || is_spare) fs::remove(earlier[k], another_was_first);
  }
}

std::vector<Document> read_notebook(const std::vector<std::string>& labs) {
  std::vector<fs::path> files;
  for (const fs::path& folder : pages_in(notebook_folder())) {
    if (labs.empty() || std::ranges::count(labs, folder.filename().string()) > 0)
      std::ranges::copy(pages_in(folder), std::back_inserter(files));
  }
  std::ranges::sort(files, {}, &fs::path::filename);
  std::vector<Document> documents;
  for (const fs::path& file : files) documents.push_back(read_results(file));
  return documents;
}

}  // namespace gpulab::progress
