// Whatever goes wrong around gpulab, nothing is lost or half-written, and it names the cause.
#include "support/folder.hpp"

namespace gpulab::test {
namespace {

using testing::IsEmpty;

class RoughConditions : public InFolder {
 protected:
  std::string leftovers() const { return shell("find . -name '*gpulab-*'").out; }

  const std::string run_ = "gpulab run vector-add --device emu --n 999 --json r.json";
};

TEST_F(RoughConditions, AFullDiskUnderStandardOutputIsNamedAndResultsAreSaved) {
  const CommandRun outcome = shell(run_ + " >/dev/full");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, Says("cannot print: No space left on device"));
  EXPECT_THAT(json("r.json")["results"], Not(IsEmpty()));
}

TEST_F(RoughConditions, AClosedPipeIsQuietAndResultsAreSaved) {
  const CommandRun outcome =
      shell("export TMPDIR=$PWD; " + run_ + " | true; (sleep 1; gpulab explain matmul) | true");
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(json("r.json")["results"], Not(IsEmpty()));
  EXPECT_EQ(leftovers(), "");
}

TEST_F(RoughConditions, AWriteThatFailsHalfWayKeepsTheOldFile) {
  put("r.json", "old");
  const CommandRun outcome = shell("ulimit -f 1; gpulab list --json r.json >/dev/null");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, Says("cannot write r.json: File too large"));
  EXPECT_EQ(read_file(at("r.json")), "old");
  EXPECT_EQ(leftovers(), "");
}

TEST_F(RoughConditions, ClosedAndEndlessStreamsEndAtOnce) {
  EXPECT_THAT(run("list >&-").err, Says("cannot print"));
  EXPECT_EQ(shell("timeout -s KILL 60 gpulab shell <&-").code, 0);
  EXPECT_THAT(shell("timeout -s KILL 60 gpulab shell </dev/zero").err, Says("longer than 1 MiB"));
}

TEST_F(RoughConditions, ASignalEndsACommandThatWaits) {
  ASSERT_EQ(shell("mkfifo never.json never.cu").code, 0);
  for (const char* signal : {"INT", "TERM"}) {
    for (const char* command :
         {"report never.json -o r.html", "asm never.cu", "list --labs never.json"}) {
      const auto line = fmt::format(
          "TMPDIR=$PWD timeout --preserve-status -k 30 -s {} 0.5 gpulab {}", signal, command);
      EXPECT_EQ(shell(line).code, 130) << line;
    }
  }
  EXPECT_EQ(leftovers(), "");
}

TEST_F(RoughConditions, TwoRunsAtOnceLeaveOneWholeFile) {
  EXPECT_EQ(shell(run_ + " & " + run_ + " && wait $!").code, 0);
  EXPECT_THAT(json("r.json")["results"], Not(IsEmpty()));
  EXPECT_EQ(leftovers(), "");
}

TEST_F(RoughConditions, TheTemporaryFolderMayHaveAnyNameButMustExist) {
  run("start vector-add");
  const std::string check =
      "export TMPDIR=$PWD/'a $b `c`'; "
      "gpulab check --device emu vector-add.cu";
  EXPECT_THAT(shell(check).err, Says("TMPDIR names no folder"));
  put("a $b `c`/file", "");
  EXPECT_THAT(shell(check).out, Says("nothing written"));
}

}  // namespace
}  // namespace gpulab::test
