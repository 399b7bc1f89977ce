#include <sys/stat.h>

#include "support/folder.hpp"
#include "support/schema.hpp"

namespace gpulab::test {
namespace {

const std::filesystem::path corpus = std::filesystem::absolute("tests/data/exercises");

class Grade : public InFolder {
 protected:
  std::map<std::string, Json> grade(const std::string& arguments) const {
    const CommandRun outcome = run("grade --json out.json --csv out.csv " + arguments);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    const Json document = json("out.json");
    std::map<std::string, Json> rows;
    for (const Json& row : document["results"]) rows[row["submission"]] = row;
    return rows;
  }
};

// The second line of each file names the cause that should be found, or is "-" if none shows.
TEST_F(Grade, CatchesEveryWrongKernelOfTheCorpusAndNamesItsCause) {
  const auto rows = grade(shell_line({corpus / "wrong"}));
  EXPECT_GE(rows.size(), 40);
  for (const auto& [name, row] : rows) {
    ASSERT_EQ(row["status"], "fail") << name;
    ASSERT_TRUE(row["diagnosis"].is_object()) << row["reason"];
    const std::string cause = row["diagnosis"]["cause"];
    EXPECT_EQ("// cause: " + (cause.empty() ? "-" : cause),
              lines_of(read_file(corpus / "wrong" / (name + ".cu")))[1])
        << name;
  }
}

TEST_F(Grade, PassesEveryRightKernelOfTheCorpus) {
  const auto rows = grade(shell_line({corpus / "right"}) + " --seed 20261");
  EXPECT_GE(rows.size(), 15);
  for (const auto& [name, row] : rows) {
    EXPECT_EQ(row["status"], "pass") << name << row["reason"];
    // These two are the solution with one line changed.
    const bool is_copy = name == "transpose-unpadded" || name == "compaction-counts-by-atomics";
    EXPECT_EQ(row["similar_to"], is_copy ? Json::array({"solution"}) : Json::array()) << name;
  }
}

TEST_F(Grade, EachMishapCostsOnlyItsOwnRow) {
  const std::string right = read_file(corpus / "right/add-naive.cu");
  put("class/=1+1.cu", right);
  put("class/nested/src/add.cu", right);
  put("class/nested/main.cu", "int main() {}");
  put("class/nested/._add.cu", right);
  put("class/broken.cu", right + "oops");
  put("class/endless.cu", read_file(corpus / "wrong/add-stride-of-zero.cu"));
  put("class/exotic.cu", read_file(corpus / "unknown-ptx.cu"));
  put("class/torn/a.cu", right);
  put("class/torn/b.cu", right);
  put("class/roster.txt", "");
  create_directory(at("class/empty"));
  create_symlink(at("nowhere"), at("class/dangling.cu"));
  mkfifo(at("class/pipe.cu").c_str(), 0600);

  auto rows = grade("class --lab vector-add");
  const auto told = [&](const char* name) {
    return rows[name]["status"].dump() + rows[name]["reason"].dump();
  };
  EXPECT_EQ(rows.size(), 9);
  EXPECT_THAT(told("=1+1"), HasSubstr("pass"));
  EXPECT_THAT(told("nested"), HasSubstr("pass"));
  EXPECT_THAT(told("broken"), testing::ContainsRegex("fail.*does not compile"));
  EXPECT_THAT(told("endless"), testing::ContainsRegex("fail.*timeout"));
  EXPECT_THAT(told("exotic"), testing::ContainsRegex("skipped.*pmevent"));
  EXPECT_THAT(told("torn"), testing::ContainsRegex("skipped.*a.cu and b.cu"));
  EXPECT_THAT(told("empty"), testing::ContainsRegex("skipped.*no .cu file"));
  EXPECT_THAT(told("dangling") + told("pipe"),
              testing::ContainsRegex("skipped.*ordinary.*skipped.*ordinary"));

  EXPECT_TRUE(matches_schema(read_file(at("out.json"))));
  EXPECT_THAT(read_file(at("out.csv")), HasSubstr("\r\n'=1+1,vector-add,pass,2,3,wide-loads,"));
  EXPECT_EQ(lines_of(trim(read_file(at("out.csv")))).size(), 1 + rows.size());
}

using TeachersCatalogue = Grade;

TEST_F(TeachersCatalogue, SetsTheLabsTheirOrderDefaultsAndGoals) {
  put("course.json",
      "\xef\xbb\xbf{\"labs\": [\"transpose\",\r\n"
      R"(
    {"id": "vector-add", "defaults": {"n": 1000, "block": "64"},
     "goals": {"wide-loads": null, "full-warps": {"at_least": 33},
               "no-barriers": {"count": ["barriers"], "at_most": 0}}}]})");
  const Json labs = Json::parse(run("--labs course.json list --json").out)["labs"];
  ASSERT_EQ(labs.size(), 2);
  EXPECT_EQ(labs[0]["id"], "transpose");
  EXPECT_THAT(run("run vector-add --device emu --labs course.json").out, Says("n=1000 block=64"));
  EXPECT_EQ(run("run reduction --labs course.json").code, 2);

  put("class/one.cu", read_file(corpus / "right/add-naive.cu"));
  grade("class --labs course.json");
  EXPECT_THAT(read_file(at("out.csv")), HasSubstr("pass,2,3,full-warps,"));
}

TEST_F(TeachersCatalogue, GivesABuiltInLabItsOwnWords) {
  put("leçon.md", "\xef\xbb\xbf# Somme préfixe\r\n\r\n**Żółć ?**\r\n");
  put("c.json", R"({"labs": [{"id": "scan", "title": "Somme préfixe", "lesson": "leçon.md",
    "questions": [{"text": "Combien ?", "choices": ["Trente-deux", "Seize"], "why": "Voilà."}]}]})");
  EXPECT_THAT(run("explain scan --labs c.json").out,
              testing::StartsWith("Somme préfixe\n\nŻółć ?\n"));
  EXPECT_THAT(shell("echo a | gpulab quiz --labs c.json").out,
              testing::ContainsRegex("1 of 1.*Combien.*Voilà"));
}

TEST_F(TeachersCatalogue, ReplacesTheTextOfAKernel) {
  put("course/mine.cu", replace_all(read_file("src/kernels/vector-add/naive.cu"), "+ b[", "- b["));
  put("course/c.json",
      R"({"labs": ["vector-add"], "kernels": {"vector-add/naive.cu": "mine.cu"}})");
  const std::string command = "run vector-add --device emu --n 100 --labs course/c.json --variant ";
  EXPECT_EQ(run(command + "naive").code, 1);
  EXPECT_EQ(run(command + "grid-stride").code, 0);
}

TEST_F(TeachersCatalogue, AnErrorNamesTheFileAndTheKey) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"labs": ["scan", "scna"]})", "c.json: labs[1]: there is no lab 'scna'"},
      {R"({"labs": ["scan", "scan"]})", "c.json: labs[1]: scan is listed twice"},
      {R"({"lab": []})", "c.json: lab: there is no key 'lab'; did you mean 'labs'?"},
      {R"({"schema": 2})", "c.json: schema: this gpulab reads only schema 1"},
      {R"({"labs": [{"id": "scan", "defaults": {"block": 4096}}]})",
       "labs[0].defaults.block: --block 4096"},
      {R"({"labs": [{"id": "scan", "goals": {"coalesced": {"at_most": "x"}}}]})",
       "labs[0].goals.coalesced.at_most: type must be number"},
      {R"({"labs": [{"id": "scan", "goals": {"mine": {"count": ["barrier"]}}}]})",
       "goals.mine.count: there is no counter 'barrier'"},
      {R"({"labs": [{"folder": "absent"}]})", "labs[0].folder: there is no absent/lab.json"},
      {R"({"labs": ["scan"], "rubric": {"goals": -1}})", "rubric.goals: a weight goes from 0"},
      {R"({"labs": [{"id": "scan", "questions": [{"text": "?", "choices": ["a"]}]}]})",
       "labs[0].questions[0].choices: it needs from 2"},
      {R"({"labs": [)", "c.json is cut short"},
      {"labs: scan\n", "c.json is not JSON"},
      {std::string(100'000, '['), "c.json is nested more than 64 deep"}};
  for (const auto& [content, message] : cases) {
    put("c.json", content);
    const CommandRun outcome = run("list --labs c.json");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, Says(message));
  }
}

}  // namespace
}  // namespace gpulab::test
