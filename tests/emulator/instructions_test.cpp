// Each family of instructions against what a real GPU gave. See tests/data/instructions.
#include <fmt/ranges.h>

#include <cstring>
#include <sstream>

#include "os/files.hpp"
#include "support/cli.hpp"
#include "support/forms.hpp"
#include "support/kernels.hpp"

namespace gpulab::test {
namespace {

using Outputs = std::map<std::string, std::string>;  // Raw bytes, by the form's text.

Outputs run_forms(const std::vector<Form>& forms, DeviceKind kind) {
  std::string source;
  for (std::size_t i = 0; i < forms.size(); ++i)
    source += forms[i].kernel(fmt::format("form{}", i));
  const TemporaryFolder folder;
  write_file(folder.path() / "forms.cu", source);
  KernelFile file(folder.path() / "forms.cu", kind);

  Outputs outputs;
  for (std::size_t i = 0; i < forms.size(); ++i, file.clear()) {
    const auto inputs = forms[i].inputs();
    const Index cases = std::ssize(inputs) / operands_per_case;
    const std::vector<char> zeros(cases * forms[i].result_bytes());
    const Address out = file.buffer("out", zeros);
    const Observations seen =
        file.launch(fmt::format("form{}", i), {cases / cases_per_block, cases_per_block},
                    file.buffer("in", inputs), out,
                    file.buffer("scratch", std::vector<char>(16 * cases)))
            .seen;
    for (const Finding& finding : seen.findings) {
      EXPECT_EQ(finding.kind, FindingKind::division_by_zero)
          << forms[i].text << ": " << finding.message;
    }
    const auto bytes = file.read<char>(out, zeros.size());
    outputs[forms[i].text].assign(bytes.begin(), bytes.end());
  }
  return outputs;
}

// For each form: its text, a line break, the number of bytes, a line break, and the bytes.
std::string serialised(const Outputs& outputs) {
  std::string content;
  for (const auto& [text, bytes] : outputs)
    content += fmt::format("{}\n{}\n{}", text, bytes.size(), bytes);
  return content;
}

Outputs recording_of(const std::string& family) {
  std::istringstream stream(read_file("tests/data/instructions/" + family + ".bin"));
  Outputs outputs;
  for (std::string text, size; std::getline(stream, text) && std::getline(stream, size);) {
    outputs[text].resize(std::stoul(size));
    stream.read(outputs[text].data(), std::ssize(outputs[text]));
  }
  return outputs;
}

void expect_as_recorded(const Form& form, const std::string& actual, const std::string& recorded) {
  ASSERT_EQ(actual.size(), recorded.size()) << form.text << " has not been recorded";
  const auto inputs = form.inputs();
  const auto at = [&](const std::string& bytes, std::size_t index) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes[index * form.result_bytes()], form.result_bytes());
    return bits;
  };

  std::vector<std::string> wrong;
  for (std::size_t i = 0; i < inputs.size() / operands_per_case; ++i) {
    if (form.accepts(at(actual, i), at(recorded, i))) continue;
    wrong.push_back(fmt::format(
        "{:x} gave {:x}, not {:x}",
        fmt::join(std::span(inputs).subspan(i * operands_per_case, form.operands.size()), " "),
        at(actual, i), at(recorded, i)));
  }
  if (wrong.empty()) return;
  ADD_FAILURE() << fmt::format(
      "{}: {} wrong: {}", form.text, wrong.size(),
      fmt::join(std::span(wrong).first(std::min<std::size_t>(wrong.size(), 4)), "; "));
}

class Instructions : public testing::TestWithParam<std::string> {
 protected:
  void expect_all_as_recorded(Outputs actual) const {
    Outputs recorded = recording_of(GetParam());
    for (const Form& form : forms_)
      expect_as_recorded(form, actual[form.text], recorded[form.text]);
  }

  std::vector<Form> forms_ = read_forms(GetParam());
};

TEST_P(Instructions, GiveTheRecordedBitsOnEmulator) {
  expect_all_as_recorded(run_forms(forms_, DeviceKind::emulator));
}

TEST_P(Instructions, GiveTheRecordedBitsOnGpu) {
  if (!has_gpu() || open(DeviceKind::cuda)->info().gpu.capability != 90)
    GTEST_SKIP() << "needs a Hopper GPU";
  const Outputs outputs = run_forms(forms_, DeviceKind::cuda);
  if (const char* folder = std::getenv("GPULAB_RECORD_TO")) {
    write_file(fmt::format("{}/{}.bin", folder, GetParam()), serialised(outputs));
  }
  expect_all_as_recorded(outputs);
}

INSTANTIATE_TEST_SUITE_P(, Instructions,
                         testing::Values("integer", "bits", "float", "approximate", "half",
                                         "comparison", "conversion", "memory", "warp", "video",
                                         "matrix"),
                         [](const auto& family) { return family.param; });

}  // namespace
}  // namespace gpulab::test
