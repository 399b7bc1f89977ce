#include "teaching/students_folder.hpp"

#include <algorithm>

#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "course/header.hpp"
#include "os/files.hpp"

namespace gpulab::teaching {
namespace {

namespace fs = std::filesystem;

std::string lab_named_in(const fs::path& file) try {
  return fs::is_regular_file(file) ? read_header(read_file(file), file)["lab"] : "";
} catch (const std::runtime_error&) {
  return "";  // It is told if this file is the one to mark.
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

void open_archives(HandIn& hand_in, Unpacking& unpacking) {
  const std::vector<fs::path> archives = files_in(hand_in.folder, is_archive);
  if (archives.empty()) return;
  const fs::path unpacked = unpacking.new_folder();
  for (const fs::path& archive : archives)
    unpack(archive, archives.size() == 1 ? unpacked : unpacked / archive.stem(),
           unpacking.allowance);
  hand_in.folder = unpacked;
  hand_in.is_temporary = true;
  if (files_in(unpacked, is_cuda_source).empty() && !files_in(unpacked, is_archive).empty())
    throw UsageError("the archive holds another archive, and gpulab opens only one of a student's");
}

fs::path chosen_source(const HandIn& hand_in, const std::string& lab) {
  const fs::path folder = hand_in.folder;
  std::vector<fs::path> sources = files_in(folder, is_cuda_source);
  const auto is_unnamed = [&](const fs::path& file) {
    const std::string named = lab_named_in(file);
    return named.empty() || (!lab.empty() && named != lab);
  };
  if (!std::ranges::all_of(sources, is_unnamed)) std::erase_if(sources, is_unnamed);
  if (sources.empty()) throw UsageError("the folder has no .cu file");
  if (sources.size() == 1) return sources.front();
  if (std::ranges::count(sources, folder / hand_in.latest) > 0) return folder / hand_in.latest;

  std::vector<std::string> names(sources.size());
  std::ranges::transform(sources, names.begin(),
                         [&](const fs::path& file) { return file.lexically_relative(folder); });
  throw UsageError("the folder has several candidates: {}", listed(names, "and"));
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
  if (hand_in.file.empty()) {
    if (files_in(hand_in.folder, is_cuda_source).empty()) open_archives(hand_in, unpacking);
    hand_in.file = chosen_source(hand_in, lab);
  }
  // Reading a pipe would wait for ever.
  if (std::error_code absent; !fs::is_regular_file(hand_in.file, absent))
    throw UsageError("{} is not an ordinary file", hand_in.file);
  if (!hand_in.folder.empty() && !is_within(hand_in.file, hand_in.folder))
    throw UsageError("{} is a link to a file outside the student's folder", hand_in.file);
} catch (const UsageError& error) {
  hand_in.obstacle = hand_in.shown(error.what());
} catch (const fs::filesystem_error& error) {
  hand_in.obstacle = "cannot read the folder: " + error.code().message();
}

}  // namespace gpulab::teaching
