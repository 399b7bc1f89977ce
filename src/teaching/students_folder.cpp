#include "teaching/students_folder.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "course/formats/lab_folder.hpp"
#include "course/header.hpp"
#include "os/files.hpp"

namespace gpulab::teaching {
namespace {

namespace fs = std::filesystem;

// A file that cannot be read may be the answer, so its error is not passed over.
Settings header_of(const fs::path& file) {
  return fs::is_regular_file(file) ? read_header(read_source(file), file) : Settings();
}

std::vector<fs::path> files_in(const fs::path& folder, bool (*is_wanted)(const fs::path&)) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (is_hidden(*entry)) {
      entry.disable_recursion_pending();
    } else if (is_wanted(*entry)) {
      files.push_back(*entry);
    }
  }
  std::ranges::sort(files);
  return files;
}

// Those whose header names the lab, or else all.
std::vector<fs::path> candidates_in(const fs::path& folder, const std::string& lab) {
  std::vector<fs::path> sources = files_in(folder, is_cuda_source);
  const auto is_unnamed = [&](const fs::path& file) {
    const std::string named = header_of(file)["lab"];
    return named.empty() || (!lab.empty() && named != lab);
  };
  if (sources.size() > 1 && !std::ranges::all_of(sources, is_unnamed))
    std::erase_if(sources, is_unnamed);
  return sources;
}

fs::path unpacked(const std::vector<fs::path>& archives, Unpacking& unpacking) {
  fs::path folder = unpacking.new_folder();
  for (const fs::path& archive : archives)
    unpack(archive, archives.size() == 1 ? folder : folder / archive.stem(), unpacking.allowance);
  return folder;
}

// A copy of what lies beside it is no second answer, and nor is the course that was handed out.
bool holds_another_answer(const fs::path& folder, const std::vector<fs::path>& loose) {
  const auto is_course = [](const fs::path& file) { return file.filename() == lab_file; };
  std::set<std::string> texts;
  for (const fs::path& file : loose) {
    if (fs::is_regular_file(file)) texts.insert(read_file(file));
  }
  return files_in(folder, is_course).empty() &&
         std::ranges::any_of(files_in(folder, is_cuda_source), [&](const fs::path& file) {
           return !texts.contains(read_file(file));
         });
}

void open_archives(HandIn& hand_in, Unpacking& unpacking) {
  if (is_cuda_source(hand_in.latest)) return;
  const std::vector<fs::path> archives =
      hand_in.latest.empty() ? files_in(hand_in.folder, is_archive)
                             : std::vector{fs::path(hand_in.folder) / hand_in.latest};
  if (archives.empty()) return;
  const std::vector<fs::path> loose = files_in(hand_in.folder, is_cuda_source);
  const fs::path folder = unpacked(archives, unpacking);
  if (!loose.empty() && !holds_another_answer(folder, loose)) return;
  if (!loose.empty() && hand_in.latest.empty()) {
    throw UsageError("the folder has several candidates: {} and what is in {}",
                     loose.front().filename().string(), archives.front().filename().string());
  }
  hand_in.folder = folder;
  hand_in.is_temporary = true;
  if (files_in(folder, is_cuda_source).empty() && !files_in(folder, is_archive).empty())
    throw UsageError("the archive holds another archive, and gpulab opens only one of a student's");
}

void choose_source(HandIn& hand_in, const std::string& lab) {
  const fs::path folder = hand_in.folder;
  std::vector<fs::path> sources = candidates_in(folder, lab);
  if (sources.empty()) throw UsageError("the folder has no .cu file");

  std::set<std::string> parts;
  for (const fs::path& file : sources) parts.insert(header_of(file)["part"]);
  if (parts.size() == sources.size()) {
    hand_in.files.assign(sources.begin(), sources.end());
  } else if (std::ranges::count(sources, folder / hand_in.latest) > 0) {
    hand_in.files = {folder / hand_in.latest};
  } else {
    std::vector<std::string> names(sources.size());
    std::ranges::transform(sources, names.begin(),
                           [&](const fs::path& file) { return file.lexically_relative(folder); });
    throw UsageError("the folder has several candidates: {}", listed(names, "and"));
  }
}

void require_own_file(const std::string& file, const std::string& folder) {
  // Reading a pipe would wait for ever.
  if (std::error_code absent; !fs::is_regular_file(file, absent))
    throw UsageError("{} is not an ordinary file", file);
  if (!folder.empty() && !is_within(file, folder))
    throw UsageError("{} is a link to a file outside the student's folder", file);
}

}  // namespace

std::string HandIn::shown(std::string_view text) const {
  return is_temporary ? replace_all(text, folder + "/", "") : std::string(text);
}

bool is_cuda_source(const fs::path& file) {
  const std::string name = lowercase(file.filename().string());
  return name.ends_with(".cu") || name.ends_with(".cu.txt");
}

std::vector<fs::path> headers_of(const HandIn& hand_in) {
  if (hand_in.folder.empty()) return {};
  return files_in(hand_in.folder, [](const fs::path& file) {
    static const std::set<std::string> endings{".h",   ".hpp", ".cuh", ".cu",
                                               ".inl", ".inc", ".c",   ".cpp"};
    std::error_code absent;
    return endings.contains(lowercase(file.extension().string())) &&
           fs::is_regular_file(file, absent);
  });
}

fs::path Unpacking::new_folder() {
  fs::path made = folder / std::to_string(++folders_made);
  make_folder(made);
  return made;
}

void find_file(HandIn& hand_in, const std::string& lab, Unpacking& unpacking) try {
  if (hand_in.files.empty()) {
    open_archives(hand_in, unpacking);
    choose_source(hand_in, lab);
  }
  for (const std::string& file : hand_in.files) require_own_file(file, hand_in.folder);
} catch (const UsageError& error) {
  hand_in.obstacle = hand_in.shown(error.what());
} catch (const fs::filesystem_error& error) {
  hand_in.obstacle = "cannot read the folder: " + error.code().message();
}

}  // namespace gpulab::teaching
