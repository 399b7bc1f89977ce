#include "course/expression.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"

namespace gpulab {
namespace {

TEST(Expressions, FollowTheRulesOfCExceptInsideCeil) {
  Expressions known({{"n", Index{1000}}, {"max-x", 0.5}});
  known.add_geometry({.block = {16, 8}, .tile = {32, 8}}, {100, 9});
  const std::vector<std::pair<std::string, Value>> cases{
      {"(n + 255) / 256", Index{4}},  {"n / 256", Index{3}},     {"ceil(n / 256)", Index{4}},
      {"2 + 3 * -2^2", Index{-10}},   {"n - 1 - 1", Index{998}}, {"min(N, 7) % 4", Index{3}},
      {"n % 4 == 0", Index{1}},       {"n * max_x", 500.0},      {"1e-1 + 2.0f", 2.1},
      {"block + tile.y", Index{136}}, {"grid", Index{8}}};
  for (const auto& [text, value] : cases) EXPECT_EQ(known.value(text), value) << text;
  EXPECT_EQ(known.shape("grid"), Dim3(4, 2));
  EXPECT_EQ(known.shape("dim3(max(n, 2), 3)"), Dim3(1000, 3));

  for (const char* bad : {"", "n +", "(n", "n n", "m", "n / 0", "2^99", "sqrt(4)", "min(1)"})
    EXPECT_THROW(known.value(bad), UsageError) << bad;
  EXPECT_THROW(known.value(std::string(100'000, '(')), UsageError);
  EXPECT_THROW(known.shape("n / 2000"), UsageError);
}

}  // namespace
}  // namespace gpulab
