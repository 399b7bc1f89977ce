// From a class's download to the gradebook.
#include "compiler/toolkit.hpp"
#include "os/archive.hpp"
#include "support/folder.hpp"
#include "support/schema.hpp"

namespace gpulab::test {
namespace {

class Download : public InFolder {
 protected:
  // By student.
  std::map<std::string, Json> grade(const std::string& arguments) {
    last = run("grade --json out.json --csv out.csv " + arguments);
    EXPECT_EQ(last.code, 0) << last.err;
    const Json document = json("out.json");
    std::map<std::string, Json> rows;
    for (const Json& row : document["results"]) rows[row["student"]] = row;
    return rows;
  }

  const std::string right = read_file("exercises/vector-add/solution.cu");
  const std::string unguarded = read_file("tests/data/exercises/wrong/add-no-guard.cu");
  const std::string square = std::filesystem::absolute("tests/data/labs/square");
  CommandRun last;
};

TEST_F(Download, FromMoodle) {
  std::string wide = "\xff\xfe";
  for (const char c : right) wide += std::string{c, '\0'};
  put("class.zip", zipped({{"Zoë O'Néil_11_assignsubmission_file_/add.cu.txt", right},
                           {"=1+1_12_assignsubmission_file/work.zip",
                            zipped({{"src/add.cu", unguarded}, {"__MACOSX/src/._add.cu", "x"}})},
                           {"<b>Wide_13_assignsubmission_file_add.cu", wide},
                           {"__MACOSX/._x.cu", "x"}}));
  const std::string heading = "\xef\xbb\xbfIdentifier,\"Full name\",Grade,\"Maximum Grade\"\r\n";
  put("grades.csv", heading +
                        "\"Participant 11\",\"Zoë O'Néil\",,20.00\r\n\"Participant "
                        "13\",<b>Wide,,20.00\r\n\"Participant 14\",Absent,,20.00\r\n");
  auto rows = grade(
      "class.zip --lab vector-add --seed 987654 --roster grades.csv --feedback pages --gradescope "
      "scope");
  ASSERT_EQ(rows.size(), 3);
  EXPECT_EQ(rows["Zoë O'Néil"]["mark"], 100);
  EXPECT_GT(rows["=1+1"]["mark"], 10);
  EXPECT_LT(rows["=1+1"]["mark"], 80);
  EXPECT_EQ(rows["=1+1"]["findings"][0]["file"], "src/add.cu");
  EXPECT_TRUE(rows["<b>Wide"]["mark"].is_null());
  EXPECT_THAT(rows["<b>Wide"]["reason"].dump(), HasSubstr("UTF-16"));
  EXPECT_TRUE(matches_schema(read_file(at("out.json"))));
  EXPECT_THAT(read_file(at("out.csv")), HasSubstr(",'=1+1,12,"));

  EXPECT_EQ(read_file(at("grades-marked.csv")),
            replace_all(read_file(at("grades.csv")), "Néil\",,", "Néil\",20,"));
  EXPECT_THAT(last.out, Says("Missing, with no submission: Absent."));
  EXPECT_THAT(last.out, Says("Not found in the roster: =1+1"));

  const std::string page = read_file(at("pages/=1+1.html"));
  EXPECT_THAT(page, HasSubstr("<mark>     ^ out-of-bounds"));
  EXPECT_THAT(page, Not(HasSubstr("987654")));
  EXPECT_THAT(read_file(at("pages/index.html")),
              testing::AllOf(HasSubstr("missing guard"), HasSubstr("&#60;b&#62;Wide")));
  EXPECT_EQ(json("scope/=1+1/results.json")["score"], rows["=1+1"]["mark"]);
}

TEST_F(Download, FromCanvas) {
  put("class.zip",
      zipped({{"oneilzoe_LATE_1234_99999_add.cu", unguarded},
              {"oneilzoe_LATE_1234_100000_add-1.cu",
               "#include \"body.cuh\"\n// gpulab: lab=vector-add tile=1024 block=256\n"},
              {"oneilzoe_LATE_1234_100001_body.cuh", right}}));
  put("g.csv",
      "Student,ID,SIS User ID,Essay (71),Week 3 (72),Current Score\n    Points "
      "Possible,,,5.00,8.00,(read only)\n\"O'Néil, Zoë\",1234,z1,4,,80\n");
  EXPECT_THAT(run("grade class.zip --lab vector-add --roster g.csv").err,
              Says("'Essay (71)' or 'Week 3 (72)'"));
  put("blank.csv", "Identifier,Grade,Maximum Grade\nParticipant 1,,\n");
  EXPECT_THAT(run("grade class.zip --lab vector-add --roster blank.csv").err,
              Says("row 2 has '' for the highest mark"));
  auto rows = grade("class.zip --lab vector-add --roster g.csv --column 'week 3'");
  ASSERT_EQ(rows.size(), 1);
  EXPECT_EQ(rows["O'Néil, Zoë"]["student_id"], "1234");
  EXPECT_THAT(read_file(at("g-marked.csv")), HasSubstr("1234,z1,4,8,80\n"));
}

TEST_F(Download, FromBlackboard) {
  const std::string start = "Week 3_z_oneil_attempt_2026-03-0";
  put("class.zip",
      zipped({{start + "8-09-00-00_old.cu", unguarded},
              {start + "9-14-05-59_add.cu", right},
              {start + "9-14-05-59.txt", "Name: Zoë O'Néil (z_oneil)\r\nAssignment: Week 3\r\n"}}));
  put("g.csv",
      "\"Last Name\";\"First Name\";\"Username\";\"Total [Total Pts: up to 9 Score] |1\";\"Week 3 "
      "[Total Pts: 7,5 Score] |2\"\r\n\"O'Néil\";\"Zoë\";\"z_oneil\";\"\";\"Needs Grading\"\r\n");
  auto rows = grade("class.zip --lab vector-add --roster g.csv");
  ASSERT_EQ(rows.size(), 1);
  EXPECT_EQ(rows["Zoë O'Néil"]["student_id"], "z_oneil");
  EXPECT_THAT(read_file(at("g-marked.csv")), HasSubstr("\"z_oneil\";\"\";7,5\r\n"));
}

TEST_F(Download, FromGitHubClassroomAndGradescope) {
  for (const std::string user : {"a-1", "b2"}) {
    put("clones/week-3-" + user + "/.git/HEAD", "");
    put("clones/week-3-" + user + "/src/add.cu", right);
  }
  auto rows = grade("clones");
  EXPECT_EQ(rows["a-1"]["submission"], "week-3-a-1");
  EXPECT_EQ(rows["b2"]["mark"], 100);
  grade("clones/week-3-b2 --gradescope results.json");
  EXPECT_EQ(json("results.json")["score"], 100);
}

TEST_F(Download, GivesNoMarkToANamesakeOrForAnotherExercise) {
  put("class/Jan Nowak_999_assignsubmission_file_add.cu", right);
  put("g.csv", "Identifier,Full name,Grade\nParticipant 111,Jan Nowak,\n");
  EXPECT_THAT(run("grade class --roster g.csv").err, Says("name it with --lab"));
  grade("class --lab vector-add --roster g.csv");
  EXPECT_EQ(read_file(at("g-marked.csv")), read_file(at("g.csv")));

  put("own.csv", "ID,Name,Mark\ns77,Jan Nowak,\n");
  grade("class --lab vector-add --roster own.csv");
  EXPECT_THAT(read_file(at("own-marked.csv")), HasSubstr("s77,Jan Nowak,100"));
}

TEST_F(Download, KeepsStudentsApartWhoseNamesHaveUnderscores) {
  put("plain/hw_2026_1001_alice.cu", right);
  put("plain/hw_2026_1002_bob.cu", right);
  EXPECT_EQ(grade("plain").size(), 2);
  put("board/Week 3_a_smith_attempt_2026-03-09-14-05-59_add.cu", right);
  EXPECT_TRUE(grade("board").contains("a_smith"));
}

TEST_F(Download, NeverMarksOneFileWhereAnotherMayBeTheAnswer) {
  put("class/fay_555_9001_add.cu", unguarded);
  put("class/fay_555_9002_add.zip", zipped({{"add.cu", right}}));
  put("class/both/old.cu", unguarded);
  put("class/both/new.zip", zipped({{"add.cu", right}}));
  put("class/backup/add.cu", right);
  put("class/backup/add.zip", zipped({{"add.cu", right}}));
  put("class/wide/add.cu", std::string("\xff\xfe/\0/\0", 6));
  put("class/wide/old.cu", unguarded);
  auto rows = grade("class --lab vector-add");
  EXPECT_EQ(rows["fay"]["mark"], 100);
  EXPECT_EQ(rows["backup"]["mark"], 100);
  EXPECT_THAT(rows["both"]["reason"].dump(), HasSubstr("several candidates"));
  EXPECT_THAT(rows["wide"]["reason"].dump(), HasSubstr("UTF-16"));
}

TEST_F(Download, GivesNoMoreForASecondMistakeThatHidesTheFirst) {
  put("class/one.cu", unguarded);
  put("class/two.cu", replace_all(unguarded, "size_t n) {", "size_t n) { if (n == 1) return;"));
  auto rows = grade("class");
  EXPECT_LT(rows["two"]["mark"], rows["one"]["mark"]);
}

TEST_F(Download, OfAnExerciseWithSeveralParts) {
  if (toolkit::obstacle_to_sandbox()) GTEST_SKIP() << "needs bubblewrap";
  const std::string solution = read_file("src/kernels/errors/solution.cu");
  put("class/ann/1.cu", solution);
  put("class/ann/3.cu", replace_all(solution, "lab=errors", "lab=errors part=3"));
  auto rows = grade("class --lab errors --run-programs");
  EXPECT_EQ(rows["ann"]["mark"], 40);
  EXPECT_EQ(rows["ann"]["reason"], "part 2 was not handed in");
}

TEST_F(Download, IsRefusedPastTheLimitsOrWithAPathThatClimbsOut) {
  Files many;
  for (int k = 0; k <= 20'000; ++k) many[std::to_string(k)];
  put("many.zip", zipped(many));
  put("up.zip", zipped({{"a/../../up.cu", right}}));
  put("back.zip", zipped({{"..\\up.cu", right}}));
  put("cut.zip", zipped({{"a.cu", right}}).substr(0, 200));
  ASSERT_EQ(shell("truncate -s 3G big.cu && tar --sparse -cf big.tar big.cu").code, 0);
  for (const auto& [file, message] : {std::pair{"many.zip", "over 20000 entries"},
                                      {"up.zip", "leads out"},
                                      {"back.zip", "leads out"},
                                      {"cut.zip", "cannot unpack"},
                                      {"big.tar", "over 2.00 GiB"}}) {
    const CommandRun outcome = run(std::string("grade ") + file);
    EXPECT_EQ(outcome.code, 2) << file;
    EXPECT_THAT(outcome.err, Says(message));
  }

  put("class.zip", zipped({{"climbs.zip", read_file(at("up.zip"))},
                           {"deep.zip", zipped({{"more.zip", zipped({{"a.cu", right}})}})}}));
  auto rows = grade("class.zip");
  EXPECT_THAT(rows["climbs"]["reason"].dump(), HasSubstr("leads out"));
  EXPECT_THAT(rows["deep"]["reason"].dump(), HasSubstr("holds another archive"));
}

TEST_F(Download, IsMarkedAgainOnlyWhereItChanged) {
  put("class/a.cu", right);
  put("class/b/add.cu", right + "#include \"own.h\"\n");
  put("class/b/own.h", "");
  const std::string again = "XDG_CACHE_HOME=$PWD/cache gpulab grade class ";
  EXPECT_THAT(shell(again).out, Not(Says("not marked again")));
  put("class/b/own.h", "oops");
  EXPECT_THAT(shell(again).out,
              testing::AllOf(Says("1 passed, 1 failed"), Says("1 of 2 had not changed")));
  put("c.json", R"({"labs": ["vector-add"], "rubric": {"compiles": 0}})");
  EXPECT_THAT(shell(again + "--labs c.json").out, Says("2 of 2 had not changed"));
}

TEST_F(Download, OfWholePrograms) {
  const std::string solution = read_file(square + "/solution.cu");
  const auto with = [&](const std::string& line) {
    return replace_all(solution, "float result;", "float result; " + line);
  };
  put("secret.h", "#error the secret\n");
  put("class/right.cu", solution);
  put("class/leaks.cu", replace_all(solution, "cudaFree(on_device);", ""));
  put("class/endless.cu", with("pause();"));
  put("class/chatty.cu", with("for (;;) puts(\"again and again\");"));
  put("class/greedy.cu", with("if (!malloc(3ul << 30)) return 7;"));
  put("class/reads.cu", with("if (!fopen(\"" + at("secret.h").string() + R"(", "r")) return 8;)"));
  put("class/includes.cu", "#include \"../secret.h\"\n" + solution);
  const std::string arguments = "class --timeout 2 --labs " + shell_line({square});
  EXPECT_THAT(run("grade " + arguments).err, Says("--run-programs allows that"));

  put("bin/bwrap", "#!/bin/sh\nexit 1\n");
  EXPECT_EQ(
      shell("chmod +x bin/bwrap; PATH=$PWD/bin:$PATH gpulab grade --run-programs " + arguments)
          .code,
      3);
  if (toolkit::obstacle_to_sandbox()) GTEST_SKIP() << "needs bubblewrap";

  auto rows = grade(arguments + " --run-programs");
  EXPECT_EQ(rows["right"]["mark"], 100);
  EXPECT_EQ(rows["leaks"]["mark"], 92.5);
  for (const auto& [student, reason] : {std::pair{"endless", "still runs after 2 s"},
                                        {"chatty", "prints more than 1"},
                                        {"greedy", "exit status 7"},
                                        {"reads", "exit status 8"},
                                        {"includes", "No such file"}}) {
    EXPECT_THAT(rows[student]["reason"].dump(), HasSubstr(reason));
  }
}

}  // namespace
}  // namespace gpulab::test
