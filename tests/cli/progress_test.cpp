#include "support/folder.hpp"
#include "support/pseudo_terminal.hpp"

namespace gpulab::test {
namespace {

class Learner : public InFolder {
 protected:
  Json progress() const { return Json::parse(run("progress --json").out); }
  std::string next() const { return progress()["next"]["command"]; }
};

TEST_F(Learner, IsLedFromStepToStep) {
  EXPECT_EQ(run("check").code, 2);
  for (const char* command : {"gpulab explain hello", "gpulab run hello", "gpulab start hello"}) {
    ASSERT_EQ(next(), command);
    ASSERT_EQ(shell(command).code, 0);
  }
  EXPECT_EQ(next(), "gpulab check hello.cu");
  EXPECT_THAT(shell("printf 'next\\ncheck\\n' | gpulab shell").out,
              testing::AllOf(Says("Your exercise is hello.cu"), Says("FAIL")));

  put("hello.cu", read_file("src/kernels/hello/solution.cu"));
  EXPECT_THAT(shell("mkdir elsewhere; cd elsewhere; gpulab check").out,
              Says("gpulab explain first-program"));
  EXPECT_EQ(progress()["labs"][0]["solved"], true);
  EXPECT_THAT(shell("echo next | gpulab shell").out, Says("first-program"));
}

TEST_F(Learner, GoesThroughAnExerciseOfSeveralFiles) {
  ASSERT_EQ(run("start errors").code, 0);
  put("errors-1.cu",
      replace_all(read_file(at("errors-1.cu")), "<<<1, n>>>", "<<<n / 256 + 1, 256>>>"));
  EXPECT_EQ(run("check").code, 0);
  EXPECT_THAT(run("check").out, Says("errors-2.cu"));
  EXPECT_THAT(run("progress").out, Says("1 of 5 solved"));
}

TEST_F(Learner, KeepsTheirPlaceThroughALookUpAndChecksWhatWasEdited) {
  run("start scan");
  run("start reduction");
  run("explain occupancy");
  EXPECT_EQ(next(), "gpulab check reduction.cu");
  put("scan.cu", read_file(at("scan.cu")) + "oops");
  EXPECT_THAT(run("check").out, Says("scan.cu does not compile"));
}

TEST_F(Learner, IsAskedFirstAboutLabsThatWereDone) {
  run("explain histogram");
  for (const char* seed : {"1", "2", "3"})
    EXPECT_THAT(shell(std::string("echo q | gpulab quiz --seed ") + seed).out,
                Says("1 of 10: atomics"));
}

TEST_F(Learner, LosesNothingToManyShellsAtOnce) {
  shell(
      "for lab in $(gpulab list --json | grep -oP '^      \"id\": \"\\K[^\"]*'); do gpulab explain "
      "$lab & done; wait");
  const Json labs = progress()["labs"];
  ASSERT_GT(labs.size(), 30);
  for (const Json& lab : labs) EXPECT_EQ(lab["read"], true) << lab["id"];
}

TEST_F(Learner, KeepsAFileThatIsDamagedOrTooNew) {
  for (const char* text : {"{\"schema\": 2}", R"({"schema": 1, "labs": 7})", "{"}) {
    put(".local/state/gpulab/progress.json", text);
    EXPECT_EQ(run("explain scan").code, 0);
    EXPECT_THAT(run("progress").err, Says("progress.json"));
    EXPECT_EQ(read_file(at(".local/state/gpulab/progress.json")), text);
  }
}

TEST_F(Learner, ProfilesAnExerciseFile) {
  put("mine.cu", read_file("tests/data/exercises/right/transpose-unpadded.cu"));
  const CommandRun outcome = run("profile mine.cu --json p.json");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("tile[x][y]"));
  const Json row = json("p.json")["results"][0];
  EXPECT_GT(row["counters"]["shared_load_bank_conflicts"], 0);
  EXPECT_GT(row["full_size"]["params"]["rows"], row["params"]["rows"]);
}

TEST_F(Learner, ReadsLongTextInThePager) {
  PseudoTerminal terminal(at(""), {"explain", "scan"}, "sed s/^/paged:/");
  terminal.wait_for("paged:Scan");
  EXPECT_THAT(shell("PAGER='sed s/^/paged:/' gpulab explain scan").out, Not(HasSubstr("paged:")));
}

}  // namespace
}  // namespace gpulab::test
