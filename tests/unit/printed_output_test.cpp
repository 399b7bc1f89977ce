#include "exercises/printed_output.hpp"

#include <gtest/gtest.h>

namespace gpulab::exercises {
namespace {

TEST(PrintedOutput, MatchesNumbersByValueAndWordsByTheirLetters) {
  EXPECT_FALSE(difference_of("info: 2.50 nanoseconds\n", {"info: 2.5 nanoseconds"}, {}));
  EXPECT_TRUE(difference_of("2.5 nanometres\n", {"2.5 nanoseconds"}, {}));
  EXPECT_TRUE(difference_of("nan\n", {"2.5"}, {}));
}

}  // namespace
}  // namespace gpulab::exercises
