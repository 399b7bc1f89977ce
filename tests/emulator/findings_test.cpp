
#include "core/text.hpp"
#include "os/files.hpp"
#include "support/kernels.hpp"

namespace gpulab::test {
namespace {

TEST(Findings, EachMistakeGetsOneReportAtItsOwnLine) {
  const std::string path = "tests/data/mistakes.cu";
  const auto lines = lines_of(read_file(path));
  KernelFile file(path, DeviceKind::emulator);
  file.timeout_seconds = 2;

  for (const Kernel& kernel : file.kernels()) {
    SCOPED_TRACE(kernel.name);
    const Address data = file.buffer("data", std::vector<int>(128));
    const auto findings =
        file.launch(kernel.name, {2, 64, kernel.name.starts_with("two_extern") ? 512 : 0}, data,
                    kernel.name.starts_with("overlapping") ? data : Address{0})
            .seen.findings;
    EXPECT_EQ(findings.size(), 1);
    for (const Finding& finding : findings) {
      EXPECT_EQ(finding.file, path);
      const std::string& line = lines.at(finding.line - 1);
      const std::string mark =
          fmt::format("// {}{}: ", name_of(finding.kind),
                      finding.severity == Severity::warning ? " (warning)" : "");
      EXPECT_THAT(line, testing::HasSubstr(mark)) << finding.message;
      EXPECT_THAT(finding.message, testing::HasSubstr(line.substr(line.find(mark) + mark.size())));
    }
  }
}

}  // namespace
}  // namespace gpulab::test
