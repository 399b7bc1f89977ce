#include "os/interrupt.hpp"

#include <gtest/gtest.h>
#include <poll.h>

#include <csignal>

#include "core/error.hpp"

namespace gpulab {
namespace {

bool is_wait_broken_off(int milliseconds) { return poll(nullptr, 0, milliseconds) < 0; }

// Each ends a process of its own.
TEST(InterruptDeathTest, EndsAProcessThatHasNothingToSave) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const auto work = [=] {
      catch_interrupts(130);
      std::raise(signal);
      is_wait_broken_off(10'000);
    };
    EXPECT_EXIT(work(), testing::ExitedWithCode(130), "interrupted");
  }
}

class Deferred : public testing::Test {
 protected:
  void SetUp() override { catch_interrupts(130); }
  void TearDown() override {
    for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) std::signal(signal, SIG_DFL);
  }

  DeferredInterrupts deferred;
};

TEST_F(Deferred, InterruptBreaksOffEveryWaitUntilItIsSeen) {
  EXPECT_FALSE(is_wait_broken_off(100));
  std::raise(SIGINT);
  EXPECT_TRUE(is_wait_broken_off(10'000));
  EXPECT_TRUE(is_wait_broken_off(10'000));
  EXPECT_THROW(throw_if_interrupted(), Interrupted);
  EXPECT_FALSE(is_wait_broken_off(100));
  EXPECT_NO_THROW(throw_if_interrupted());
}

}  // namespace
}  // namespace gpulab
