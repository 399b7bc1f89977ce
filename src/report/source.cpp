#include "report/source.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gpulab {

std::string quote_line(const std::map<std::string, std::string>& sources,
                       const ptx::SourceLine& where) {
  const auto file = sources.find(where.file);
  if (file == sources.end()) return "";
  const auto lines = lines_of(file->second);
  if (where.line < 1 || where.line > std::ssize(lines)) return "";
  return fmt::format("{:>5} | {}", where.line, lines[where.line - 1]);
}

}  // namespace gpulab
