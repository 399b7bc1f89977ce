#include "report/findings.hpp"

#include "report/source.hpp"

namespace gpulab {

std::string render_findings(const Result& result, const Terminal& terminal) {
  std::string text;
  for (const Finding& finding : result.findings) {
    std::string lead =
        terminal.paint(finding.expected ? Style::notice : Style::bad, name_of(finding.kind)) + "  ";
    if (finding.line != 0) lead += fmt::format("{}:{}  ", finding.file, finding.line);
    text += terminal.wrap(lead, finding.message, 2);

    const std::string quoted = quote_line(result.sources, {finding.file, finding.line});
    if (!quoted.empty()) text += quoted + "\n";
  }
  return text;
}

}  // namespace gpulab
