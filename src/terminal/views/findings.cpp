#include "terminal/views/findings.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "terminal/layout/table.hpp"
#include "terminal/views/source_line.hpp"

namespace gpulab {

std::string render_findings(std::span<const Finding> findings, const Sources& sources,
                            const Terminal& terminal) {
  std::string text;
  for (const Finding& finding : findings) {
    const bool is_warning = finding.severity == Severity::warning;
    const std::string kind =
        fmt::format("{}{}", name_of(finding.kind), is_warning ? " (warning)" : "");
    std::string lead =
        terminal.paint(finding.expected || is_warning ? Style::notice : Style::bad, kind) + "  ";
    if (finding.line != 0) lead += fmt::format("{}:{}  ", on_one_line(finding.file), finding.line);
    text += terminal.wrap(lead, finding.message, 2);

    const std::string quoted = quote_line(sources, {finding.file, finding.line});
    if (!quoted.empty()) text += quoted + "\n";
  }
  return text;
}

std::string render_compiler_warnings(std::span<const Result> results) {
  std::string text;
  for (const Result& result : results) {
    if (text.find(result.code.warnings) == std::string::npos) text += result.code.warnings + "\n";
  }
  return text;
}

std::string render_finding_kinds(const Terminal& terminal) {
  Definitions entries;
  for (const FindingKindInfo& kind : finding_kinds)
    entries.emplace_back(terminal.paint(Style::bold, kind.name), kind.meaning);
  return render_definitions(entries, terminal);
}

}  // namespace gpulab
