#include "runner/plan.hpp"

#include "support/bench.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> rows(const std::string& lab, const std::string& words,
                              Scale scale = Scale::full) {
  std::vector<std::string> texts;
  for (const Row& row : plan(built_in_course().lab(lab), selection_of(words), scale)) {
    texts.push_back(row.variant + " " + to_string(row.params) + (row.objection.empty() ? "" : "!"));
  }
  return texts;
}

TEST(Plan, SweepsOnlyTheVariantsThatUseAParameter) {
  EXPECT_THAT(rows("transpose", "n=64 tile=16,32 pad=ON variant=tiled,Naive"),
              ElementsAre("naive rows=64 cols=64", "tiled rows=64 cols=64 tile=16 pad=on",
                          "tiled rows=64 cols=64 tile=32 pad=on"));
}

TEST(Plan, ReadsTheUsualWordsForASwitch) {
  const std::string problem = "variant=fused n=8 heads=1 dim=32 causal=";
  for (const char* on : {"on", "ON", "yes", "true", "1"})
    EXPECT_THAT(rows("attention", problem + on), ElementsAre(HasSubstr("causal=on"))) << on;
  for (const char* off : {"off", "Off", "no", "false", "0"})
    EXPECT_THAT(rows("attention", problem + off), ElementsAre("fused n=8 heads=1 dim=32")) << off;
  EXPECT_THROW(rows("attention", problem + "maybe"), UsageError);
}

TEST(Plan, ExpandsRanges) {
  EXPECT_THAT(rows("vector-add", "n=1:3:+2 block=32:127:x2 variant=naive"),
              ElementsAre("naive n=1 block=32", "naive n=1 block=64", "naive n=3 block=32",
                          "naive n=3 block=64"));
}

TEST(Plan, LetsParametersFollowAnotherUnlessGiven) {
  EXPECT_THAT(rows("matmul", "n=8,16 k=5 variant=naive"),
              ElementsAre("naive n=8 m=8 k=5", "naive n=16 m=16 k=5"));
}

TEST(Plan, KeepsAnInvalidPointOfASweepWithItsObjection) {
  EXPECT_THAT(rows("vector-add", "n=1 block=1024,2048 variant=naive"),
              ElementsAre("naive n=1 block=1024", "naive n=1 block=2048!"));
}

TEST(Plan, TakesSmallDefaultsOnTheEmulator) {
  EXPECT_THAT(rows("reduction", "variant=tuned"), ElementsAre(HasSubstr("n=2^28")));
  EXPECT_THAT(rows("reduction", "variant=tuned", Scale::small), ElementsAre(HasSubstr("n=2^20")));
}

TEST(Plan, RefusesSweepsThatAreTooLongOrNeverEnd) {
  for (const char* words : {"n=1:2^40:+1", "n=1:200:+1 block=1:200:+1", "n=1:9:x1", "n=0:9:x2",
                            "n=9:1:+1", "n=1:9:+0", "n=1:9:2", "n=1,,2"}) {
    EXPECT_THROW(rows("vector-add", words), UsageError) << words;
  }
}

}  // namespace
}  // namespace gpulab::test
