#include "terminal/views/source_line.hpp"

#include <fmt/core.h>

namespace gpulab {

std::string quote_line(const Sources& sources, const ptx::SourceLine& where) {
  const auto file = sources.find(where.file);
  if (file == sources.end()) return "";
  const auto line = file->second.line(where.line);
  return line ? fmt::format("{:>5} | {}", where.line, *line) : "";
}

}  // namespace gpulab
