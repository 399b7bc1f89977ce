// What users stored with an earlier release opens whole, and their scripts give the same results.
#include <set>
#include "results/formats/json_reader.hpp"
#include "results/formats/json_writer.hpp"
#include "support/folder.hpp"

namespace gpulab::test {
namespace {

// Later releases may add keys, but must keep each that there was.
void expect_to_hold(const Json& now, const Json& then, bool is_new_run = false) {
  const Json values = now.flatten();
  const Json released = then.flatten();
  for (const auto& [path, value] : released.items()) {
    ASSERT_TRUE(values.contains(path)) << path;
    // A new run may estimate better, and put a goal in better words.
    if (is_new_run && (path.find("/estimate/") != std::string::npos || path.ends_with("/text")))
      continue;
    EXPECT_EQ(values.at(path), value) << path;
  }
}

class Released : public InFolder {
 protected:
  Released() { std::filesystem::copy("tests/data/released", at("")); }

  void expect_the_same_again(const std::string& file) const {
    const Json then = json(file);
    std::filesystem::remove(at(file));
    const CommandRun outcome =
        shell(then["command"].get<std::string>() + " --device emu --gpu h100");
    ASSERT_TRUE(exists(at(file))) << outcome.err;
    ASSERT_EQ(json(file)["results"].size(), then["results"].size());
    expect_to_hold(json(file)["results"], then["results"], true);
  }
};

TEST_F(Released, ResultsOpenWhole) {
  for (const std::string file :
       {"emulator-results.json", "gpu-results.json", "check-results.json"}) {
    SCOPED_TRACE(file);
    Json then = json(file);
    then.erase("gpulab");
    expect_to_hold(Json::parse(results_json(read_results(at(file)))), then);
    EXPECT_EQ(run(fmt::format("compare {0} {0}", file)).code, 0);
    EXPECT_EQ(run(fmt::format("report {0} -o {0}.html", file)).code, 0);
  }
}

TEST_F(Released, RunGivesTheSameResults) { expect_the_same_again("emulator-results.json"); }

TEST_F(Released, CourseAndExerciseGiveTheSameResults) {
  expect_the_same_again("check-results.json");
}

TEST_F(Released, CourseKeepsItsLabsAndDefaults) {
  ASSERT_EQ(run("run all --labs course.json --device emu --once --json all.json").code, 0);
  const Json all = json("all.json");
  std::set<std::string> labs;
  for (const Json& result : all["results"]) {
    labs.insert(result["lab"].get<std::string>());
    if (result["lab"] == "transpose") {
      EXPECT_EQ(result["params"]["rows"], 96);
    }
  }
  EXPECT_THAT(labs, testing::ElementsAre("reduction", "transpose", "vector-add"));
}

TEST_F(Released, QuizProgressIsAskedFromAndKept) {
  const std::string progress = ".local/state/gpulab/quiz.json";
  put(progress, read_file(at("quiz.json")));
  EXPECT_THAT(run("quiz --missed </dev/null").out, Says("1 of 3:"));
  EXPECT_EQ(shell("echo a | gpulab quiz particles --count 1 --device emu").code, 0);
  EXPECT_EQ(json(progress)["last_answer_right"].size(), 5);
  expect_to_hold(json(progress), json("quiz.json"));
}

}  // namespace
}  // namespace gpulab::test
