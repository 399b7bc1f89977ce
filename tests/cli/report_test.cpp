#include "support/folder.hpp"

namespace gpulab::test {
namespace {

using testing::AllOf;

class WriteUp : public InFolder {
 protected:
  void SetUp() override {
    ASSERT_EQ(run("run vector-add --device emu --n 4096 --block 64,128 --json emu.json").code, 0);
  }

  // The same rows, as if a GPU had taken this long over each.
  void put_measured(const std::string& name, double microseconds) const {
    Json document = json("emu.json");
    document["device"]["kind"] = "cuda";
    for (Json& result : document["results"]) {
      result["estimate"] = result["full_size"] = nullptr;
      result["time_us"] = {{"median", microseconds},
                           {"min", microseconds},
                           {"noise", 0.02},
                           {"samples", {microseconds}}};
    }
    put(name, document.dump());
  }
};

TEST_F(WriteUp, LoadsAndPrintsInABrowserWithUsersTextAsText) {
  if (shell("command -v chromium").code != 0) GTEST_SKIP() << "needs chromium";
  put("<img src=x>.cu",
      "// </pre><script>document.title = 1</script>\n__global__ void k(int* p) { p[1] = 0; }");
  put_measured("gpu.json", 100);
  ASSERT_EQ(
      run("launch '<img src=x>.cu' --device emu --grid 1 --block 1 --arg i32[1]=0 --json own.json")
          .code,
      1);
  ASSERT_EQ(
      run("report emu.json gpu.json own.json -o r.html --title '<b>A & B</b>' --author '<script>'")
          .code,
      0);

  const std::string browser =
      "timeout 100 chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
      "--user-data-dir=profile ";
  const std::string page = shell(browser + "--dump-dom \"file://$PWD/r.html\"").out;
  EXPECT_THAT(page, HasSubstr("<h1>&lt;b&gt;A &amp; B&lt;/b&gt;</h1>"));
  for (const char* absent : {"<script", "<img", "<link", "href="})
    EXPECT_THAT(page, Not(HasSubstr(absent)));
  for (const char* part :
       {"Estimated, not measured", "Measured on", "The sweep of block", "The roofline", "Occupancy",
        "sectors/request", "out-of-bounds", "add_naive", "<svg"})
    EXPECT_THAT(page, HasSubstr(part));

  shell(browser + "--print-to-pdf=r.pdf \"file://$PWD/r.html\"");
  EXPECT_THAT(read_file(at("r.pdf")), testing::StartsWith("%PDF"));
}

TEST_F(WriteUp, AsMarkdownHasItsChartsBesideIt) {
  ASSERT_EQ(run("report emu.json -o 'my lab.md' --title '[a](b) <i>' --author '- me'").code, 0);
  EXPECT_THAT(read_file(at("my lab.md")),
              AllOf(HasSubstr("# \\[a\\](b) \\<i\\>\n\n\\- me"),
                    HasSubstr("(my%20lab-chart-1.svg)"), HasSubstr("| \\~3.")));
  EXPECT_THAT(read_file(at("my lab-chart-1.svg")), HasSubstr("url(#hatch)"));
}

TEST_F(WriteUp, KeepsEveryAttemptAndListsOurKernelsOnlyOnRequest) {
  put("mine.cu", read_file("tests/data/exercises/right/add-naive.cu"));
  run("check mine.cu --device emu --json 1.json");
  put("mine.cu", read_file("exercises/vector-add/solution.cu"));
  run("check mine.cu --device emu --json 2.json");
  ASSERT_EQ(run("report emu.json 1.json 2.json 2.json").code, 0);
  EXPECT_THAT(read_file(at("report.html")),
              AllOf(HasSubstr("<td>mine.cu #1</td>"), HasSubstr("<td>mine.cu #2</td>"),
                    HasSubstr("misses wide-loads"), HasSubstr("1 row ran more than once"),
                    HasSubstr("line by line"), Not(HasSubstr("__global__ void add_naive"))));
  run("report emu.json --sources");
  EXPECT_THAT(read_file(at("report.html")), HasSubstr("__global__ void add_naive"));
}

TEST_F(WriteUp, IsDraftedFromKeptResultsAndWrittenByTheLearner) {
  put("mine.cu", read_file("tests/data/exercises/right/add-naive.cu"));
  run("check mine.cu --device emu");
  run("profile mine.cu");
  ASSERT_EQ(run("report --draft").code, 0);
  EXPECT_EQ(run("report --draft").code, 2);
  put("notes.md", "\xef\xbb\xbf" + replace_all(read_file(at("notes.md")), "\n", "\r\n") +
                      "Żółć: `k<<<1, 2>>>` and vector<float>. "
                      "[x](javascript:alert(1))\n\n<script>alert(1)</script>\n\n"
                      "```\n@table nothing\n```\n@source vector-add tuned\n");
  const CommandRun outcome = run("report notes.md");
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.err, Says("with no answer yet"));
  EXPECT_THAT(
      read_file(at("report.html")),
      AllOf(HasSubstr("Żółć: <code>k&lt;&lt;&lt;1, 2&gt;&gt;&gt;</code> and vector&lt;float&gt;."),
            HasSubstr("&lt;script&gt;"), Not(HasSubstr("javascript:")), HasSubstr("@table nothing"),
            HasSubstr("<svg"), HasSubstr("mine.cu, line by line"), HasSubstr("misses wide-loads"),
            HasSubstr("add_tuned"), Not(HasSubstr("This is Markdown"))));
  EXPECT_EQ(run("report notes.md -o notes.md").code, 2);
  EXPECT_THAT(run("report emu.json -o notes.md").err, Says("holds notes"));
}

TEST_F(WriteUp, KeepsTheNumberOfAnAttemptThatTheLearnerGoesBackTo) {
  const std::string code = read_file("tests/data/exercises/right/add-naive.cu");
  for (const char* version : {"// first", "// second", "// first"}) {
    put("mine.cu", code + version);
    run("check mine.cu --device emu --n 1");
  }
  put("notes.md", "@source vector-add #1\n\n@source vector-add\n");
  ASSERT_EQ(run("report notes.md").code, 0);
  EXPECT_THAT(read_file(at("report.html")),
              AllOf(HasSubstr("// first"), Not(HasSubstr("// second"))));
}

TEST_F(WriteUp, NamesTheLineOfABadDirective) {
  for (const auto& [line, message] :
       {std::pair{"@tabel", "n.md:2: there is no directive @tabel; did you mean 'table'?"},
        {"@chart scan", "n.md:2: @chart: there are no results for 'scan'"},
        {"@profile", "n.md:2: @profile: it has nothing to show"}}) {
    put("n.md", std::string("@results emu.json\n") + line + "\n");
    EXPECT_THAT(run("report n.md").err, Says(message));
  }
}

TEST_F(WriteUp, CompareTellsAChangeFromNoiseAndWarnsOfWhatDiffers) {
  put_measured("a.json", 100);
  put_measured("near.json", 103);
  put_measured("quick.json", 50);
  EXPECT_THAT(run("compare a.json near.json").out,
              AllOf(Says("the same within noise"), Not(Says("slower")), Not(Says("Warning"))));
  EXPECT_THAT(run("compare a.json quick.json").out, Says("2.00× faster"));
  EXPECT_THAT(run("compare quick.json a.json").out, Says("2.00× slower"));
  EXPECT_THAT(run("compare emu.json a.json").out,
              AllOf(Says("the devices differ"), Says("not compared"), Not(Says("slower"))));
  run("run vector-add --device emu --n 99 --json small.json");
  EXPECT_THAT(run("compare emu.json small.json").out, Says("differ in size or data: n=4096 -> 99"));
}

TEST_F(WriteUp, SaysWhatIsWrongWithAResultsFile) {
  const std::string good = read_file(at("emu.json"));
  put("resaved.json", "\xef\xbb\xbf" + replace_all(good, "\n", "\r\n"));
  EXPECT_EQ(run("compare emu.json resaved.json").out, run("compare emu.json emu.json").out);

  put_measured("measured.json", 5);
  const std::vector<std::pair<std::string, std::string>> cases{
      {good.substr(0, good.size() / 2), "is cut short"},
      {"", "is empty"},
      {replace_all(good, "\"schema\": 1", "\"schema\": 2"), "needs a newer gpulab"},
      {R"({"name": "left-pad"})", "not gpulab's"},
      {"[1]", "not gpulab's"},
      {"lab,variant\r\n", "is not JSON"},
      {run("list --json").out, "holds no results"},
      {replace_all(good, "\"pass\"", "7"), "is damaged in results[0]"},
      {replace_all(read_file(at("measured.json")), ":0.02,", ":-1,"), "noise is below zero"}};
  for (const auto& [content, message] : cases) {
    put("bad.json", content);
    for (const char* command : {"report bad.json", "compare emu.json bad.json"}) {
      const CommandRun outcome = run(command);
      EXPECT_EQ(outcome.code, 2) << message;
      EXPECT_THAT(outcome.err, AllOf(Says("bad.json"), Says(message)));
    }
  }
  EXPECT_FALSE(exists(at("report.html")));
}

}  // namespace
}  // namespace gpulab::test
