#include "results/timing.hpp"
#include "runner/sampling.hpp"

#include <gtest/gtest.h>

namespace gpulab {
namespace {

TEST(Statistics, KeepAnOutlierButAreNotMovedByIt) {
  const Timing timing = summarise({100, 101, 5000, 99, 100});
  EXPECT_EQ(timing.median, 100);
  EXPECT_EQ(timing.min, 99);
  EXPECT_NEAR(timing.noise, 0.0148, 0.0001);
  EXPECT_EQ(timing.samples.size(), 5);
}

TEST(Statistics, TakeThreeSamplesOfSomethingSlow) {
  EXPECT_EQ(measure([] { return 500e3; }).samples.size(), 3);
}

TEST(Statistics, TakeMoreSamplesOfWhatIsNoisy) {
  int calls = 0;
  const Timing steady = measure([] { return 100.0; });
  const Timing noisy = measure([&] { return 100.0 + ++calls % 7; });
  EXPECT_GT(noisy.samples.size(), 2 * steady.samples.size());
}

TEST(Statistics, LeaveTheFirstLaunchOut) {
  int calls = 0;
  const Timing timing = measure([&] { return ++calls == 1 ? 9000.0 : 10.0; });
  EXPECT_EQ(timing.samples.front(), 10);
}

}  // namespace
}  // namespace gpulab
