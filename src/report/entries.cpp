#include "report/entries.hpp"

#include <fmt/core.h>

#include "core/groups.hpp"

namespace gpulab::report {
namespace {

bool is_exercise(const Result& row) { return row.variant == "yours"; }

// A result from before `file` was saved has it only among its sources.
std::string own_file_of(const Result& row) {
  if (!is_exercise(row) && row.lab != "exec" && row.lab != "launch") return "";
  if (!row.marking.file.empty()) return row.marking.file;
  for (const auto& [name, source] : row.code.sources) {
    if (name.ends_with(".cu")) return name;
  }
  return row.code.sources.empty() ? row.variant : row.code.sources.begin()->first;
}

std::string label_of(const Entry& entry, bool has_other_attempts) {
  const Result& row = entry.row;
  const std::string attempt = has_other_attempts ? fmt::format(" #{}", entry.attempt) : "";
  if (row.marking.submission) return *row.marking.submission + attempt;
  if (is_exercise(row)) return entry.file + attempt;
  return entry.is_own() ? fmt::format("{} ({}{})", row.variant, entry.file, attempt)
                        : row.variant + attempt;
}

}  // namespace

Entries entries_of(std::span<const Document> documents) {
  using Work = std::tuple<std::string, std::string, std::optional<std::string>>;
  const auto work_of = [](const Entry& entry) {
    return Work{entry.row.lab,
                entry.is_own() ? entry.file : entry.variant + " " + to_string(entry.row.params),
                entry.row.marking.submission};
  };
  std::map<Work, std::map<Sources, int>> attempts;
  Entries all;
  for (const Document& document : documents) {
    std::vector<Result> rows = at_full_size(document.results);
    for (std::size_t k = 0; k < rows.size(); ++k) {
      Entry& entry = all.emplace_back(Entry{
          {}, &document.device_of(document.results[k]), rows[k].variant, own_file_of(rows[k])});
      entry.row = std::move(rows[k]);
      entry.row.device.reset();
      auto& texts = attempts[work_of(entry)];
      if (entry.is_own() || !entry.row.code.sources.empty())
        entry.attempt = texts.emplace(entry.row.code.sources, texts.size() + 1).first->second;
    }
  }
  std::map<Work, int> last_tried;
  for (const Entry& entry : all) last_tried[work_of(entry)] = entry.attempt;
  for (Entry& entry : all) {
    entry.is_latest = entry.attempt == last_tried[work_of(entry)];
    entry.row.variant = label_of(entry, attempts[work_of(entry)].size() > 1);
  }

  Entries latest;
  for (Entries& runs : grouped_by(all, [](const Entry& entry) {
         return std::tuple(entry.row.lab, entry.row.variant, entry.row.params,
                           entry.device->identity());
       })) {
    Entry& last = latest.emplace_back(runs.back());
    last.runs = static_cast<int>(runs.size());
    // Only `profile` and `check` keep these, and a later `run` must not lose them.
    for (const Entry& earlier : runs) {
      if (last.row.profile.lines.empty()) last.row.profile = earlier.row.profile;
      if (last.row.marking.goals.empty()) last.row.marking.goals = earlier.row.marking.goals;
    }
  }
  return latest;
}

}  // namespace gpulab::report
