#include "teaching/class_download.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/groups.hpp"
#include "core/text.hpp"
#include "teaching/download_names.hpp"

namespace gpulab::teaching {
namespace {

namespace fs = std::filesystem;

struct NamedEntry {
  fs::path path;
  DownloadName name;
};

bool is_folder(const fs::path& path) {
  std::error_code absent;
  return fs::is_directory(path, absent);
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error) throw UsageError("cannot read the folder {}: {}", folder.string(), error.message());
  std::erase_if(entries, is_hidden);
  std::ranges::sort(entries);
  return entries;
}

// An archive is often made of the folder that holds the class.
fs::path inside_wrapper(const fs::path& folder) {
  const std::vector<fs::path> entries = entries_of(folder);
  const bool is_wrapped =
      entries.size() == 1 && is_folder(entries[0]) && !read_download_name(entries[0].filename());
  return is_wrapped ? entries[0] : folder;
}

std::string name_without_ending(const fs::path& entry) {
  if (is_folder(entry)) return entry.filename();
  const std::string ending = lowercase(entry.extension().string());
  return ending == ".txt" || ending == ".gz" ? entry.stem().stem() : entry.stem();
}

// The files of the last attempt go into one folder, under the names that the student gave them.
HandIn gathered(std::vector<NamedEntry> entries, Unpacking& unpacking) {
  const std::string last = std::ranges::max(entries, {}, [](const NamedEntry& entry) {
                             return entry.name.attempt;
                           }).name.attempt;
  std::erase_if(entries, [&](const NamedEntry& entry) { return entry.name.attempt != last; });
  std::ranges::stable_sort(entries, {}, [](const NamedEntry& entry) { return entry.name.version; });

  DownloadName name = entries.front().name;
  HandIn hand_in{.submission = name_without_ending(entries.front().path),
                 .folder = unpacking.new_folder(),
                 .is_temporary = true};
  try {
    for (const auto& [path, own] : entries) {
      if (own.is_receipt && fs::is_regular_file(path)) read_receipt(read_file(path), name);
      if (own.is_receipt) continue;
      if (is_cuda_source(path) || is_archive(path)) {
        hand_in.submission = name_without_ending(path);
        if (!own.version.empty()) hand_in.latest = own.own_name;
      }
      const bool keeps_name = !is_folder(path) && !is_hidden(own.own_name);
      fs::copy(path, fs::path(hand_in.folder) / (keeps_name ? own.own_name : ""),
               fs::copy_options::recursive | fs::copy_options::overwrite_existing |
                   fs::copy_options::skip_symlinks);
    }
  } catch (const std::runtime_error& error) {
    throw_if_interrupted();
    hand_in.obstacle = error.what();
  }
  hand_in.student = name.student;
  hand_in.id = name.id;
  return hand_in;
}

// Or hw_2026_1001_alice.cu and hw_2026_1002_bob.cu would be the files of one student, "hw".
bool only_looks_like_canvas(const std::vector<NamedEntry>& entries) {
  std::set<std::string> owners;
  std::set<std::string> own_names;
  for (const auto& [path, name] : entries) {
    if (name.version.empty()) return false;
    owners.insert(name.owner);
    if (is_cuda_source(path)) own_names.insert(name.own_name);
  }
  return owners.size() == 1 && own_names.size() > 1;
}

// GitHub Classroom clones ASSIGNMENT-USERNAME into ASSIGNMENT-submissions.
void name_clones(std::vector<HandIn>& hand_ins, const fs::path& folder) {
  const auto is_clone = [](const HandIn& each) {
    return is_folder(fs::path(each.folder) / ".git");
  };
  std::string start = fs::weakly_canonical(folder).filename();
  if (start.ends_with("-submissions")) {
    start.resize(start.rfind('-') + 1);
  } else if (hand_ins.size() > 1 && std::ranges::all_of(hand_ins, is_clone)) {
    const std::string& first = hand_ins.front().submission;
    start.assign(first.begin(), std::ranges::mismatch(first, hand_ins.back().submission).in1);
    start.resize(start.rfind('-') + 1);
  } else {
    return;
  }
  for (HandIn& each : hand_ins) {
    if (!start.empty() && each.id.empty() && each.submission.starts_with(start))
      each.student = each.id = each.submission.substr(start.size());
  }
}

}  // namespace

ClassDownload::ClassDownload(const fs::path& path, const std::string& lab, Holds holds) {
  fs::path folder = path;
  if (!is_folder(path) && is_archive(path)) {
    unpack(path, folder = unpacking_.new_folder(), unpacking_.allowance);
    is_unpacked_ = true;
  }
  if (holds == Holds::one_student) {
    entries_of(folder);
    const std::string name = name_without_ending(fs::weakly_canonical(path));
    hand_ins_ = {
        {.submission = name, .student = name, .folder = folder, .is_temporary = is_unpacked_}};
  } else {
    add_class(is_unpacked_ ? inside_wrapper(folder) : folder);
  }
  if (hand_ins_.empty()) {
    throw UsageError("{} has no submissions; it needs a .cu file or a folder for each student",
                     path.string());
  }
  for (HandIn& hand_in : hand_ins_) {
    if (!is_unpacked_) unpacking_.allowance = {};  // Their archives lie inside no other.
    if (hand_in.obstacle.empty()) find_file(hand_in, lab, unpacking_);
  }
}

void ClassDownload::add_class(const fs::path& folder) {
  std::vector<NamedEntry> named;
  for (const fs::path& entry : entries_of(folder)) {
    if (const auto name = read_download_name(entry.filename())) {
      named.push_back({entry, *name});
    } else {
      add_plain(entry);
    }
  }
  if (only_looks_like_canvas(named)) {
    for (const NamedEntry& entry : std::exchange(named, {})) add_plain(entry.path);
  }
  name_clones(hand_ins_, folder);
  for (const auto& entries :
       grouped_by(named, [](const NamedEntry& each) { return each.name.owner; }))
    hand_ins_.push_back(gathered(entries, unpacking_));
}

void ClassDownload::add_plain(const fs::path& entry) {
  const std::string name = name_without_ending(entry);
  const std::string ending = lowercase(entry.extension().string());
  if (is_folder(entry)) {
    hand_ins_.push_back(
        {.submission = name, .student = name, .folder = entry, .is_temporary = is_unpacked_});
  } else if (is_cuda_source(entry) && !is_unpacked_) {
    hand_ins_.push_back({.submission = name, .student = name, .files = {entry}});
  } else if (is_cuda_source(entry) || is_archive(entry)) {
    hand_ins_.push_back(
        gathered({{entry, {.student = name, .own_name = entry.filename()}}}, unpacking_));
  } else if (ending == ".h" || ending == ".cuh" || ending == ".hpp") {
    headers_.push_back(entry);
  } else {
    other_files_.push_back(entry.filename());
  }
}

}  // namespace gpulab::teaching
