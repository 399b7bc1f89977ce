#include "teaching/download_names.hpp"

#include <fmt/core.h>

#include <regex>

#include "core/source_text.hpp"
#include "core/text.hpp"

namespace gpulab::teaching {

std::optional<DownloadName> read_download_name(const std::string& entry) {
  static const std::regex moodle("(.*)_([0-9]+)_assignsubmission_[a-z]+_?(.*)");
  static const std::regex blackboard(
      R"(([^_]*_(.+))_attempt_([0-9]{4}(?:-[0-9]{2}){5})(_.+|\.txt)?)");
  static const std::regex canvas(
      R"((.+?)(?:_LATE|_late)?_([0-9]{3,})_([0-9]{3,})_(.+?)(?:-([0-9]+))?((?:\.cu)?\.[^.]+))");

  std::smatch part;
  if (std::regex_match(entry, part, moodle))
    return DownloadName{.student = part[1], .id = part[2], .own_name = part[3], .owner = part[2]};
  if (std::regex_match(entry, part, blackboard)) {
    return DownloadName{.student = part[2],
                        .id = part[2],
                        .attempt = part[3],
                        .own_name = part.str(4).starts_with('_') ? part.str(4).substr(1) : "",
                        .is_receipt = part[4] == ".txt",
                        .owner = part[1]};
  }
  if (std::regex_match(entry, part, canvas)) {
    // The files of one attempt differ in their numbers, so only those of one name compete.
    return DownloadName{.student = part[1],
                        .id = part[2],
                        .version = fmt::format("{:0>20}{:0>9}", part.str(3), part.str(5)),
                        .own_name = part.str(4) + part.str(6),
                        .owner = part[2]};
  }
  return std::nullopt;
}

void read_receipt(std::string_view text, DownloadName& name) {
  const SourceText receipt{std::string(text)};
  const std::string_view line = trim(receipt.line(1).value_or(""));
  const std::size_t colon = line.find(':');
  const std::size_t bracket = line.rfind('(');
  if (!line.ends_with(')') || colon >= bracket || bracket == std::string_view::npos) return;
  name.student = trim(line.substr(colon + 1, bracket - colon - 1));
  name.id = line.substr(bracket + 1, line.size() - bracket - 2);
}

}  // namespace gpulab::teaching
