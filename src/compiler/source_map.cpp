#include "compiler/source_map.hpp"

#include <fmt/format.h>
#include <charconv>
#include "compiler/toolkit.hpp"
#include "core/text.hpp"
#include "os/files.hpp"

namespace gpulab {
namespace fs = std::filesystem;

std::string SourceMap::name_of(const std::string& path) {
  const std::string marker = fmt::format("/{}/", build_folder_name);
  const std::size_t at = path.rfind(marker);
  std::string name = with_aliases_resolved(
      at == std::string::npos ? path : path.substr(at + marker.size()), program_.aliases());
  if (sources_.contains(name)) return name;

  std::error_code absent;
  const std::string real = fs::canonical(name, absent);
  const auto headers = toolkit::find_headers();
  const bool is_librarys = real.starts_with("/usr/include/") || real.starts_with("/usr/lib/") ||
                           (headers && real.starts_with(fs::canonical(*headers).string()));
  if (is_librarys || !fs::is_regular_file(real, absent) || !program_.may_quote(name)) return "";
  sources_[name] = read_file(name);
  return name;
}

ptx::SourceLine SourceMap::line_of(std::span<const std::uint64_t> frames) {
  for (const std::uint64_t address : frames) {
    if (address == 0) break;
    const auto [entry, is_new] = lines_.try_emplace(address);
    if (is_new) entry->second = look_up(address - 1);
    if (entry->second.line != 0) return entry->second;
  }
  return {};
}

std::string_view SourceMap::text_at(const ptx::SourceLine& where) const {
  const auto file = sources_.find(where.file);
  return file == sources_.end() ? "" : file->second.line(where.line).value_or("");
}

// An answer has a line for each level of inlining. That for the address zero marks its end.
ptx::SourceLine SourceMap::look_up(std::uint64_t address) {
  if (!addr2line_) {
    addr2line_ = std::make_unique<Process>(
        std::vector<std::string>{"addr2line", "--addresses", "--inlines", "--exe",
                                 program_.executable()},
        Process::Options{.connected = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}});
  }
  const std::string last = "0x0000000000000000\n";
  std::string answer;
  addr2line_->socket().send_all(fmt::format("{:#x}\n0\n", address));
  while (answer.find('\n', answer.find(last) + last.size()) == std::string::npos ||
         answer.find(last) == std::string::npos) {
    if (!addr2line_->socket().read_some(answer)) return {};
  }
  for (const std::string& line : lines_of(answer.substr(0, answer.find(last)))) {
    const std::size_t colon = line.rfind(':');
    int number = 0;  // It stays so for "?".
    std::from_chars(line.data() + (colon + 1), line.data() + line.size(), number);
    const std::string file = number == 0 ? "" : name_of(line.substr(0, colon));
    if (!file.empty()) return {file, number};
  }
  return {};
}

std::string with_aliases_resolved(std::string text,
                                  const std::map<std::string, std::string>& aliases) {
  for (const auto& [alias, name] : aliases) text = replace_all(text, alias, name);
  return text;
}

}  // namespace gpulab
