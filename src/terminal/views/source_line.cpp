#include "terminal/views/source_line.hpp"

#include <fmt/core.h>

namespace gpulab {

std::string quote_line(const Sources& sources, const ptx::SourceLine& where) {
  const auto file = sources.find(where.file);
  if (file == sources.end()) return "";
  const auto line = file->second.line(where.line);
  if (!line) return "";
  constexpr std::size_t most_shown = 400;
  return fmt::format("{:>5} | {:.{}}{}", where.line, *line, most_shown,
                     line->size() > most_shown ? " ..." : "");
}

}  // namespace gpulab
