// Whatever bytes a user's sources and file names hold, they are found, and shown as text.
#include "support/folder.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab::test {
namespace {

TEST(Controls, AreEscapedAndAllElseIsKept) {
  EXPECT_EQ(escape_controls("\x1b[2J\a\rb\x7f"), R"(\x1b[2J\x07\rb\x7f)");
  EXPECT_EQ(escape_controls("\u009b \u202e caf\xe9"), R"(\x9b \u202e caf\xe9)");
  const std::string ordinary = "\tprintf(\"żółć é 漢 ± █\\n\");\n'x'\n";
  EXPECT_EQ(escape_controls(ordinary), ordinary);
  EXPECT_EQ(escape_controls("a\r\nb"), "a\nb");
}

TEST(Controls, CannotPassForPaint) {
  const std::string painted = Terminal(80, true).paint(Style::bad, "a\x1b[0mb");
  EXPECT_EQ(printable(painted), "\x1b[31ma\\x1b[0mb\x1b[0m");
  EXPECT_EQ(display_width(painted), 9);
}

TEST(Controls, InACommandCanBePastedIntoAShell) {
  const std::string word = "it's\\ \x1b\n\xe9\u009b";
  const std::string line = shell_line({"printf", "%s", word});
  EXPECT_EQ(on_one_line(escape_controls(line)), line);
  EXPECT_EQ(shell(shell_line({"bash", "-c", line})).out, word);
}

using UsersText = InFolder;

TEST_F(UsersText, InAFileNameNeedNotBeUtf8) {
  put("caf\xe9/\xb3.txt", "3 4");
  put("caf\xe9/\xb3.cu", read_file("exercises/vector-add/solution.cu"));
  put("\xe9.cu", "__global__ void k(int* p) { *p = 7; }");
  for (const std::string command :
       {"run map-reduce --variant fused --input caf*/*.txt", "check caf*/*.cu",
        "launch ?.cu --grid 1 --block 1 --arg i32[1]=0 --save 0=\xe9.bin", "grade caf*"}) {
    const CommandRun outcome = run(command + " --device emu --json r.json");
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(json("r.json")["results"][0]["status"], "pass") << command;
  }
  EXPECT_EQ(read_file(at("\xe9.bin")), std::string("\7\0\0\0", 4));
}

TEST_F(UsersText, ReachesNoOutputRaw) {
  put("a\x1b[2J.cu",
      "#include <cstdio>\n"
      "__global__ void k(int* p) { printf(\"\\033[1A\"); p[9] = 1; }  // \x1b]0;title\a\n");
  const std::string launch = "launch a*.cu --grid 1 --block 1 --arg i32[1]=0 --device emu";
  for (const std::string& command : std::vector<std::string>{
           launch + " --json r.json", launch + " --csv -", "asm a*.cu", "check a*.cu",
           "report r.json -o r.html && cat r.html", "report r.json -o r.md && cat r.md"}) {
    const CommandRun outcome = run(command);
    const std::string shown = outcome.out + outcome.err;
    EXPECT_EQ(shown.find_first_of("\x1b\a"), std::string::npos) << command;
    EXPECT_THAT(shown, HasSubstr("\\x1b")) << command;
  }
}

}  // namespace
}  // namespace gpulab::test
