#include "exercises/class_folder.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "exercises/submission.hpp"
#include "os/files.hpp"

namespace gpulab::exercises {
namespace {

namespace fs = std::filesystem;

bool is_hidden(const fs::path& path) {
  return path.filename().string().starts_with('.') || path.filename() == "__MACOSX";
}

bool is_source(const fs::path& path) { return lowercase(path.extension().string()) == ".cu"; }

// Reading a pipe would wait for ever.
bool is_ordinary(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent);
}

std::string lab_named_in(const fs::path& file) try {
  return is_ordinary(file) ? read_header(read_file(file), file)["lab"] : "";
} catch (const Error&) {
  return "";  // It is told if this file is the one to mark.
}

std::vector<fs::path> sources_under(const fs::path& folder) {
  std::vector<fs::path> sources;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (is_hidden(*entry)) {
      entry.disable_recursion_pending();
    } else if (is_source(*entry)) {
      sources.push_back(*entry);
    }
  }
  std::ranges::sort(sources);
  return sources;
}

HandIn of_file(const std::string& student, const fs::path& file) {
  return {student, file, is_ordinary(file) ? "" : file.string() + " is not an ordinary file"};
}

// Among several sources, those whose header names the lab are preferred.
HandIn of_folder(const fs::path& folder, const std::string& lab) try {
  const std::string student = folder.filename();
  auto sources = sources_under(folder);
  const auto is_unnamed = [&](const fs::path& file) {
    const std::string named = lab_named_in(file);
    return named.empty() || (!lab.empty() && named != lab);
  };
  if (!std::ranges::all_of(sources, is_unnamed)) std::erase_if(sources, is_unnamed);
  if (sources.size() == 1) return of_file(student, sources.front());
  if (sources.empty()) return {student, "", "the folder has no .cu file"};

  std::vector<std::string> names(sources.size());
  std::ranges::transform(sources, names.begin(),
                         [&](const fs::path& file) { return file.lexically_relative(folder); });
  return {student, "", "the folder has several candidates: " + listed(names, "and")};
} catch (const fs::filesystem_error& error) {
  return {folder.filename(), "", "cannot read the folder: " + error.code().message()};
}

}  // namespace

ClassFolder read_class_folder(const fs::path& folder, const std::string& lab) {
  std::error_code error;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error) throw UsageError("cannot read the folder {}: {}", folder.string(), error.message());
  std::erase_if(entries, is_hidden);
  std::ranges::sort(entries);

  ClassFolder found;
  for (const fs::path& entry : entries) {
    if (fs::is_directory(entry, error)) {
      found.hand_ins.push_back(of_folder(entry, lab));
    } else if (is_source(entry)) {
      found.hand_ins.push_back(of_file(entry.stem(), entry));
    } else {
      found.other_files.push_back(entry.filename());
    }
  }
  if (found.hand_ins.empty()) {
    throw UsageError("{} has no submissions; it needs a .cu file or a folder for each student",
                     folder.string());
  }
  return found;
}

}  // namespace gpulab::exercises
