// Whole programs print what they printed on a GPU, and wrong ones get the right finding.
#include <set>

#include "support/bench.hpp"
#include "support/folder.hpp"

namespace gpulab::test {
namespace {

namespace fs = std::filesystem;

const fs::path programs = fs::absolute("tests/data/programs");

// These are slow to compile, or are compiled in a way of their own.
const std::set<std::string> built_apart{"thrust", "cub", "child-launches"};

std::set<fs::path> programs_in(const std::string& folder) {
  std::set<fs::path> files;
  for (const auto& entry : fs::directory_iterator(programs / folder)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".cu" && !built_apart.contains(file.stem())) files.insert(file);
  }
  return files;
}

// One source that runs whichever of the files its argument names. nvcc would take two seconds for
// each by itself.
std::string bundle_of(const std::set<fs::path>& files) {
  std::string headers = "#include <cstring>\n", bodies, choices;
  for (const fs::path& file : files) {
    const std::string space = "in_" + replace_all(file.stem().string(), "-", "_");
    bodies += fmt::format("namespace {} {{\n#include \"{}\"\n}}\n", space, file.string());
    for (const std::string& line : lines_of(read_file(file))) {
      if (line.starts_with("#include <")) headers += line + "\n";
      if (line.starts_with("#define "))
        bodies += "#undef " + split(split(line, ' ')[1], '(')[0] + "\n";
    }
    choices += fmt::format("if (strcmp(words[1], \"{}\") == 0) {}::start();\n",
                           file.stem().string(), space);
  }
  return fmt::format(
      "{}#define main() unused; void start()\n{}#undef main\nint main(int, char** words) "
      "{{\n{}}}\n",
      headers, bodies, choices);
}

std::vector<Json> findings_in(const Json& document) {
  std::vector<Json> all = document["program"]["findings"];
  for (const Json& row : document["results"])
    all.insert(all.end(), row["findings"].begin(), row["findings"].end());
  return all;
}

class Programs : public InFolder, public testing::WithParamInterface<DeviceKind> {
 protected:
  void SetUp() override {
    if (GetParam() == DeviceKind::cuda && !has_gpu()) GTEST_SKIP() << "needs a GPU";
  }

  CommandRun exec(const std::string& source, const std::string& name) const {
    return run(fmt::format("exec {} --device {} --json r.json -- {}", source,
                           GetParam() == DeviceKind::cuda ? "cuda" : "emu", name));
  }

  void expect_as_recorded(const std::string& source, fs::path file) const {
    const CommandRun outcome = exec(source, file.stem());
    EXPECT_EQ(outcome.code, 0) << file << outcome.err;
    EXPECT_EQ(outcome.out, read_file(file.replace_extension(".out"))) << file;
  }
};

TEST_P(Programs, ThatAreRightPrintWhatWasRecorded) {
  const auto files = programs_in("right");
  ASSERT_GE(files.size(), 40);
  put("all.cu", bundle_of(files));
  for (const fs::path& file : files) expect_as_recorded("all.cu", file);
}

TEST_P(Programs, WithThrustCubOrChildKernelsPrintWhatWasRecorded) {
  put("libraries.cu", bundle_of({programs / "right/thrust.cu", programs / "right/cub.cu"}));
  expect_as_recorded("libraries.cu", programs / "right/thrust.cu");
  expect_as_recorded("libraries.cu", programs / "right/cub.cu");
  const fs::path children = programs / "right/child-launches.cu";
  expect_as_recorded(shell_line({children}), children);
}

INSTANTIATE_TEST_SUITE_P(, Programs, each_device(), device_name);

using WrongPrograms = InFolder;

TEST_F(WrongPrograms, GetOneFindingAtTheMarkedLine) {
  const auto files = programs_in("wrong");
  ASSERT_GE(files.size(), 20);
  put("all.cu", bundle_of(files));
  for (fs::path file : files) {
    const CommandRun outcome =
        run("exec all.cu --device emu --strict --json r.json -- " + file.stem().string());
    SCOPED_TRACE(file.string() + outcome.err);
    EXPECT_EQ(outcome.code, 1);
    const std::vector<Json> findings = findings_in(json("r.json"));
    ASSERT_EQ(findings.size(), 1);
    const std::string kind = findings[0]["kind"];
    EXPECT_EQ(findings[0]["file"], file.string());
    EXPECT_EQ(findings[0]["severity"],
              kind == "leak" || file.stem() == "trusts-fresh-managed" ? "warning" : "error");
    EXPECT_THAT(lines_of(read_file(file)).at(findings[0]["line"].get<int>() - 1),
                testing::EndsWith("// finding: " + kind));
    if (exists(file.replace_extension(".out"))) {
      EXPECT_EQ(outcome.out, read_file(file));
    }
  }
}

TEST_F(WrongPrograms, AndWrongKernelsShowEveryKindOfFinding) {
  std::string marks = read_file("tests/data/mistakes.cu");
  for (const fs::path& file : programs_in("wrong"))
    marks += replace_all(read_file(file), "// finding:", "//");
  for (const FindingKindInfo& kind : finding_kinds)
    EXPECT_THAT(marks, HasSubstr("// " + std::string(kind.name)));
}

}  // namespace
}  // namespace gpulab::test
