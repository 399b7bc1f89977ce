#include <gmock/gmock.h>

#include "core/text.hpp"
#include "results/formats/csv.hpp"
#include "results/formats/json_writer.hpp"
#include "runner/plan.hpp"
#include "support/course.hpp"
#include "support/schema.hpp"
#include "terminal/views/feedback.hpp"
#include "terminal/views/ladder.hpp"

namespace gpulab::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

Result timed(const std::string& variant, double microseconds) {
  Result result = blank_result(built_in_course().lab("reduction"),
                               {"reduction", variant, {{"n", Index{1000}}}});
  result.evidence.check.emplace();
  result.work.bytes = 335'200'000;
  result.outcome = Passed{summarise({microseconds, microseconds, microseconds})};
  return result;
}

Document document() {
  Result wrong = timed("strided", 1);
  wrong.end_as(Failed{FailCause::wrong_output, "total[0] is 1, but should be 2"});
  return {.device = {DeviceKind::cuda, gpu_model("h100")},
          .results = {timed("atomic", 1000), wrong, timed("tuned", 125), timed("cub", 250)}};
}

std::string ladder(int width) {
  return render_ladders(document().results, document().device, Terminal(width, false));
}

TEST(Ladder, ComparesEachRungWithThePeakTheFirstAndTheBaseline) {
  EXPECT_THAT(ladder(100), ContainsRegex("tuned +pass +125 us ±0.0% +2682 +80% +8.00× +2.00×"));
}

TEST(Ladder, GivesAWrongResultItsReasonAndNoFigures) {
  EXPECT_THAT(ladder(100), ContainsRegex("strided +FAIL\n"));
  EXPECT_THAT(ladder(100), HasSubstr("strided: total[0] is 1, but should be 2"));
}

std::string place_of(const Result& own) {
  Document rungs = document();
  rungs.results.insert(rungs.results.begin(), own);
  return render_place(rungs, Terminal(100, false));
}

TEST(LearnersPlace, NamesTheNextRungThatIsFasterBeyondNoise) {
  EXPECT_THAT(place_of(timed("yours", 2000)), HasSubstr("is atomic, 2.00 times as fast"));
  EXPECT_THAT(place_of(timed("yours", 1001)),
              HasSubstr("\n  gpulab explain reduction --source tuned\n"));
  EXPECT_THAT(place_of(timed("yours", 125.1)),
              HasSubstr("No variant is clearly faster than yours"));
}

TEST(Ladder, FitsANarrowTerminalWithoutLosingAColumn) {
  for (const std::string& line : lines_of(ladder(44))) EXPECT_LE(display_width(line), 44) << line;
  EXPECT_THAT(ladder(44), HasSubstr("2.00×"));
}

TEST(Csv, HasARowForEachResult) {
  const auto lines = lines_of(results_csv(document()));
  ASSERT_EQ(lines.size(), 5);
  EXPECT_THAT(lines[0], testing::StartsWith("lab,variant,n,baseline,status,time_us,"));
  EXPECT_THAT(lines[1], testing::StartsWith("reduction,atomic,1000,false,pass,1000,"));
  EXPECT_THAT(lines[2], testing::EndsWith(",\"total[0] is 1, but should be 2\""));
}

TEST(Csv, KeepsTextAsText) {
  EXPECT_EQ(csv_text("=1+1"), "'=1+1");
  EXPECT_EQ(csv_text("say \"hi\"\n"), "\"say \"\"hi\"\"\n\"");
}

TEST(Schema, AcceptsResultsAndRefusesADamagedRecord) {
  const std::string saved = results_json(document());
  EXPECT_TRUE(matches_schema(saved));
  EXPECT_FALSE(matches_schema(replace_all(saved, "\"pass\"", "\"fine\"")));
  EXPECT_FALSE(matches_schema(replace_all(saved, "\"median\"", "\"middle\"")));
}

}  // namespace
}  // namespace gpulab::test
