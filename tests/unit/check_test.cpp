#include "lab_api/references/check.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "core/random.hpp"
#include "lab_api/references/matrix_product.hpp"

namespace gpulab {
namespace {

std::vector<float> drawn(Index count, Trial trial, std::uint64_t seed) {
  std::vector<float> values(count);
  for (Index i = 0; i < count; ++i) values[i] = summands({random_bits(seed, i), i, count, trial});
  return values;
}

bool accepts(Bounded expected, float actual, Trial trial) {
  Verdict verdict;
  verdict.add(0, actual, expected, trial);
  return verdict.wrong == 0;
}

float tree_sum(std::span<const float> values) {
  if (values.size() <= 8) return std::accumulate(values.begin(), values.end(), 0.0F);
  return tree_sum(values.first(values.size() / 2)) + tree_sum(values.subspan(values.size() / 2));
}

TEST(SumTolerance, AcceptsFiftyMillionTermsInAnyOrderButNotZero) {
  const auto values = drawn(50'000'000, Trial::random, 1);
  const Bounded expected = bounded_sum(values);
  EXPECT_TRUE(
      accepts(expected, std::accumulate(values.begin(), values.end(), 0.0F), Trial::random));
  EXPECT_TRUE(
      accepts(expected, std::accumulate(values.rbegin(), values.rend(), 0.0F), Trial::random));
  EXPECT_TRUE(accepts(expected, tree_sum(values), Trial::random));
  EXPECT_FALSE(accepts(expected, 0, Trial::random));
  EXPECT_FALSE(accepts(expected, NAN, Trial::random));
}

TEST(SumTolerance, AcceptsRightSumsOfManySizesAndSeeds) {
  for (std::uint64_t seed = 0; seed < 20'000; ++seed) {
    const auto values =
        drawn(1 + static_cast<Index>(seed % 300), Trial::random, random_bits(7, seed));
    const float serial = std::accumulate(values.begin(), values.end(), 0.0F);
    ASSERT_TRUE(accepts(bounded_sum(values), serial, Trial::random)) << seed;
  }
}

TEST(ExactTrial, SeesOneLostElementAndNeverExpectsZero) {
  for (const Index count : {2, 64, 1 << 22}) {
    const auto values = drawn(count, Trial::exact, 3);
    const Bounded expected = bounded_sum(values);
    EXPECT_TRUE(accepts(expected, tree_sum(values), Trial::exact));
    EXPECT_FALSE(accepts(expected, tree_sum(std::span(values).subspan(1)), Trial::exact));
    EXPECT_FALSE(accepts(expected, 0, Trial::exact));
  }
}

// Both ways of checking a product: in full, and by random vectors.
using Product = testing::TestWithParam<Index>;

TEST_P(Product, AcceptsTheRightOneAndNamesAnyWrongElement) {
  constexpr ProductShape shape{150, 140, 33};
  for (const Trial trial : {Trial::exact, Trial::random}) {
    const auto a = drawn(shape.m * shape.k, trial, 1);
    const auto b = drawn(shape.k * shape.n, trial, 2);
    std::vector<float> c(shape.m * shape.n);
    for (Index i = 0; i < std::ssize(c); ++i) {
      for (Index j = 0; j < shape.k; ++j)
        c[i] += a[i / shape.n * shape.k + j] * b[j * shape.n + i % shape.n];
    }

    const auto spec_of = [](const std::vector<float>& values) {
      return BufferSpec{.layout = {"", std::ssize(values), sizeof(float)},
                        .host = reinterpret_cast<const std::byte*>(values.data())};
    };
    BufferSpec a_spec = spec_of(a);
    BufferSpec b_spec = spec_of(b);
    const auto check =
        product_of(Buffer<float>(a_spec), Buffer<float>(b_spec), shape, GetParam())(trial);
    EXPECT_EQ(check(c).wrong, 0);

    for (Index wrong = 0; wrong < std::ssize(c); wrong += 997) {
      auto damaged = c;
      damaged[wrong] += wrong % 2 == 0 ? 0.01F : NAN;
      const Verdict verdict = check(damaged);
      ASSERT_FALSE(verdict.mismatches.empty()) << wrong;
      EXPECT_EQ(verdict.mismatches.front().index, wrong);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Product, testing::Values(0, Index{1} << 30));

}  // namespace
}  // namespace gpulab
