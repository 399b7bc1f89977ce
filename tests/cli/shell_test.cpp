#include <csignal>
#include <thread>

#include "support/course.hpp"
#include "support/folder.hpp"
#include "support/pseudo_terminal.hpp"
#include "support/schema.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab::test {
namespace {

class Shell : public InFolder {
 protected:
  void SetUp() override { terminal_.wait_for_prompt("gpulab> "); }

  // What it answers, which must suit 80 columns with no colour.
  std::string enter(const std::string& keys) {
    terminal_.type(keys + "\n");
    terminal_.wait_for("\n");
    std::string answer = terminal_.wait_for_prompt("\ngpulab");
    for (const std::string& line : lines_of(answer)) EXPECT_LE(display_width(line), 80) << line;
    EXPECT_THAT(answer, Not(HasSubstr("\x1b[0m")));
    return answer;
  }

  void set(const std::string& setting) {
    terminal_.type("set " + setting + "\n");
    terminal_.wait_for_prompt("\ngpulab");
  }

  PseudoTerminal terminal_{at(""), {}};
};

TEST_F(Shell, ShowsWhatMovedAndSavesAllResults) {
  EXPECT_THAT(enter("use transpose"), Says("Type `explain`"));
  for (const char* setting : {"device emu", "n 512", "pad off"}) set(setting);
  EXPECT_THAT(enter("run"), Not(Says("Against")));
  set("pad=on");
  const std::string second = enter("run");
  EXPECT_THAT(second, Says("Against the last run: transpose tiled pad=off -> on"));
  EXPECT_THAT(second,
              testing::AllOf(Says("faster, by the estimate"), Says("bank conflicts 254K -> 0")));
  EXPECT_THAT(enter("run"), Says("Nothing moved"));
  EXPECT_THAT(enter("set pad maybe"), Says("choose off or on"));

  EXPECT_THAT(enter("save all.json"), Says("Saved 12 rows"));
  EXPECT_TRUE(matches_schema(read_file(at("all.json"))));
  terminal_.type("\x04");
  EXPECT_EQ(terminal_.exit_code(), 0);
}

TEST_F(Shell, CompletesFromTheCatalogueAndRemembersItsHistory) {
  enter("use transp\t");
  set("pa\tof\t");
  EXPECT_THAT(enter("show"), Says("pad off (set)"));
  EXPECT_THAT(enter("\x1b[A"), Says("pad off (set)"));
  terminal_.type("run --variant t\t");
  terminal_.wait_for("tiled  tuned");
  EXPECT_THAT(read_file(at("gpulab/history")), HasSubstr("show"));
}

TEST_F(Shell, KeepsTheHistoryOfTwoAtOnce) {
  PseudoTerminal second(at(""), {});
  second.wait_for_prompt("gpulab> ");
  enter("use scan");
  second.type("use transpose\n");
  second.wait_for_prompt("gpulab transpose> ");

  PseudoTerminal later(at(""), {});
  later.wait_for_prompt("gpulab> ");
  later.type("\x1b[A\x1b[A\n");
  later.wait_for_prompt("gpulab scan> ");
  EXPECT_EQ(read_file(at("gpulab/history")), "use scan\nuse transpose\nuse scan\n");
}

TEST_F(Shell, NextGoesThroughTheCourse) {
  const std::size_t labs = built_in_course().labs.size();
  EXPECT_THAT(enter("next"), Says(fmt::format("Lab 1 of {}: hello", labs)));
  EXPECT_THAT(enter("next"), Says(fmt::format("Lab 2 of {}: first-program", labs)));
  EXPECT_THAT(enter("explain"), Says("A complete CUDA program"));
  EXPECT_THAT(enter("help"), Says("save FILE.json"));
  EXPECT_THAT(enter("list"), Says("dynamic-parallelism"));
}

TEST_F(Shell, OutlivesCtrlCAndAFaultingKernel) {
  put("fault.cu", "__global__ void stray(int* p) { p[1 << 28] = 1; }");
  EXPECT_THAT(enter("launch fault.cu --grid 1 --block 1 --arg i32[1]=0"), Says("out-of-bounds"));
  enter("run vector-add --n 99 --variant naive");

  terminal_.type("run matmul --device emu --n 800\n");
  terminal_.wait_for("matmul naive");
  terminal_.type("\x03");
  terminal_.wait_for("interrupted");
  terminal_.wait_for_prompt("gpulab> ");
  terminal_.type("half a line");
  terminal_.wait_for("half a line");
  terminal_.type("\x03");
  terminal_.wait_for_prompt("gpulab> ");

  EXPECT_THAT(enter("run vector-add --n 98 --variant naive"), Says("pass"));
  EXPECT_THAT(enter("save all.json"), Says("Saved 3 rows"));
}

// Only a few land between the echo and the next read, and those mostly after the shell was idle.
TEST_F(Shell, DropsALineAtEveryCtrlC) {
  for (int round = 0; round < 500; ++round) {
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
    terminal_.type("half a line");
    terminal_.wait_for("half a line");
    terminal_.type("\x03");
    terminal_.wait_for_prompt("gpulab> ");
  }
  EXPECT_THAT(enter("show"), Says("Nothing is set"));
}

TEST_F(Shell, EndsWhenKilledAtThePrompt) {
  terminal_.send(SIGTERM);
  EXPECT_EQ(terminal_.exit_code(), 130);
}

TEST_F(Shell, EndsWhenKilledAtAnyMoment) {
  for (int round = 0; round < 60; ++round) {
    PseudoTerminal other(at(""), {});
    other.wait_for_prompt("gpulab> ");
    other.type(std::array{"show\n", "list\n", "\x03"}[round % 3]);
    std::this_thread::sleep_for(std::chrono::microseconds(20 * round));
    other.send(SIGTERM);
    ASSERT_EQ(other.exit_code(), 130) << round;
  }
}

TEST_F(Shell, OutlivesCtrlCWhileAFileKeepsItWaiting) {
  ASSERT_EQ(shell("mkfifo never.json").code, 0);
  terminal_.type("compare never.json never.json\n");
  terminal_.wait_for("never.json never.json");
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  terminal_.send(SIGINT);
  terminal_.wait_for_prompt("gpulab> ");
  EXPECT_THAT(enter("show"), Says("Nothing is set"));
}

TEST_F(Shell, DrawsSweeps) {
  EXPECT_THAT(enter("run vector-add --device emu --variant naive --block 1,256,512,2048"),
              testing::AllOf(Says("block=2048 skip"),
                             testing::ContainsRegex("The best estimate is block=(256|512)"),
                             Says("is more than the 1024")));
  EXPECT_THAT(enter("run transpose --device emu --n 512 --variant tiled --tile 16,32,64"),
              testing::AllOf(Says("pad=off pad=on tile=16"), HasSubstr("██*")));
}

TEST_F(Shell, DoesNotCallTheSmallerProblemTheBetter) {
  EXPECT_THAT(enter("run divergence --device emu --paths 2 --n 1024,65536"),
              testing::AllOf(Says("The quickest estimate is n=1024"), testing::Not(Says("best"))));
  EXPECT_THAT(enter("run divergence --device emu --paths 2 --block 64,256"),
              Says("The best estimate is block="));
}

TEST_F(Shell, AsksAQuizAndGoesOn) {
  terminal_.type("quiz transpose --count 1\n");
  terminal_.wait_for_prompt("q to stop: ");
  EXPECT_THAT(enter("a"), testing::AllOf(Says("The experiment:"), Says("of 1 right")));
  EXPECT_EQ(json("gpulab/quiz.json")["last_answer_right"].size(), 1);
}

using ShellOnGpu = Shell;

TEST_F(ShellOnGpu, OutlivesAFaultAndShowsWhatMoved) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  put("fault.cu", "__global__ void stray(int* p) { p[1 << 28] = 1; }");
  EXPECT_THAT(enter("launch fault.cu --grid 1 --block 1 --arg i32[1]=0"), Says("FAIL"));
  enter("run transpose --variant tiled --pad off");
  EXPECT_THAT(enter("run transpose --variant tiled --pad on"),
              testing::AllOf(Says("pad=off -> on"), Not(Says("by the estimate"))));
}

using PipedShell = InFolder;

TEST_F(PipedShell, TurnsASwitchOnAndOff) {
  const auto after = [&](const std::string& word) {
    put("script", "use attention\nset causal on\nset causal " + word + "\nshow\n");
    return run("shell < script");
  };
  EXPECT_THAT(after("yes").out, Says("causal yes (set)"));
  EXPECT_THAT(after("no").out, Says("causal none"));
  EXPECT_THAT(after("maybe").err, Says("can be on or off, but not 'maybe'"));
}

TEST_F(PipedShell, ReadsAScriptAsItWasSavedAndGivesItsFirstFailure) {
  put("script",
      "\xef\xbb\xbfuse reduction\r\n# a remark\r\n\r\nset n 100\r\nrun --variant nope\r\ngpulab "
      "run --variant tuned\r\nsave 'my results.json'");
  const CommandRun outcome = run("shell --device emu < script");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, Says("no variant 'nope'"));
  EXPECT_EQ(json("my results.json")["results"][0]["params"]["n"], 100);
  EXPECT_THAT(shell("gpulab < script").out, Says("Learn GPU programming"));
}

TEST_F(PipedShell, ReadsAUsersFileAfreshForEachRun) {
  put("numbers", "3 4");
  const CommandRun outcome = shell(R"({
    echo 'run map-reduce --input numbers --variant fused --json first.json'
    for try in $(seq 300); do [ -e first.json ] || sleep 0.1; done
    echo 5 6 > numbers
    echo 'run map-reduce --input numbers --variant fused --json second.json'
  } | gpulab shell)");
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(json("first.json")["results"][0]["metrics"][0]["value"], 9);
  EXPECT_EQ(json("second.json")["results"][0]["metrics"][0]["value"], 25);
}

}  // namespace
}  // namespace gpulab::test
