#include "lab_api/references/list_check.hpp"

#include <gmock/gmock.h>

#include <bit>

namespace gpulab {
namespace {

bool passes(std::vector<float> actual, Order order) {
  actual.resize(5, std::bit_cast<float>(~0U));
  const auto expected = [] { return std::vector<float>{3, 1, 2}; };
  return list_of<float>(expected, order)(Trial::random)(actual).wrong == 0;
}

TEST(ListCheck, AsksForTheOrderOnlyIfItIsKept) {
  EXPECT_TRUE(passes({3, 1, 2}, Order::kept));
  EXPECT_FALSE(passes({1, 2, 3}, Order::kept));
  EXPECT_TRUE(passes({1, 2, 3}, Order::any));
}

TEST(ListCheck, FailsAValueThatIsLostDoubledOrExtra) {
  for (const Order order : {Order::kept, Order::any}) {
    EXPECT_FALSE(passes({3, 1}, order));
    EXPECT_FALSE(passes({3, 1, 1}, order));
    EXPECT_FALSE(passes({2, 2, 2}, order));
    EXPECT_FALSE(passes({3, 1, 2, 0}, order));
  }
}

}  // namespace
}  // namespace gpulab
