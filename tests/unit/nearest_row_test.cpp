#include "results/nearest_row.hpp"

#include <gtest/gtest.h>

namespace gpulab {
namespace {

Result row_at(Index n, Index block, const std::string& variant = "naive") {
  return {.lab = "scan", .variant = variant, .params = {{"n", n}, {"block", block}}};
}

TEST(NearestRow, IsTheLatestWithTheFewestOtherValues) {
  const std::vector rows{row_at(1, 32), row_at(1, 64), row_at(2, 64), row_at(1, 32, "tuned")};
  NearestRow nearest(rows);
  EXPECT_EQ(nearest.to(row_at(1, 32)), rows.data());
  EXPECT_EQ(nearest.to(row_at(1, 96)), &rows[1]);
  EXPECT_EQ(nearest.to(row_at(9, 96)), &rows[2]);
  EXPECT_EQ(nearest.to(row_at(1, 32, "other")), nullptr);
}

TEST(NearestRow, IsFoundAnywhereInALongSweep) {
  std::vector<Result> rows;
  for (Index k = 0; k < 10'000; ++k) rows.push_back(row_at(k / 100, k % 100));
  NearestRow nearest(rows);
  for (const Result& row : rows) ASSERT_EQ(nearest.to(row), &row);
  EXPECT_EQ(nearest.to(row_at(7, 1000)), &rows[799]);
  EXPECT_EQ(nearest.to(row_at(1000, 7)), &rows[9907]);
}

}  // namespace
}  // namespace gpulab
