#include "os/interrupt.hpp"

#include <gtest/gtest.h>
#include <poll.h>

#include <csignal>

#include "core/error.hpp"

namespace gpulab {
namespace {

bool is_wait_broken_off(int milliseconds) { return poll(nullptr, 0, milliseconds) < 0; }

class Interrupt : public testing::Test {
 protected:
  void SetUp() override { catch_interrupts(); }

  void TearDown() override {
    for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) std::signal(signal, SIG_DFL);
  }
};

TEST_F(Interrupt, BreaksOffAWaitThatBeginsAfterIt) {
  {
    const InterruptibleRead reading;
    EXPECT_FALSE(is_wait_broken_off(100));
    std::raise(SIGINT);
    EXPECT_TRUE(is_wait_broken_off(10'000));
  }
  EXPECT_FALSE(is_wait_broken_off(100));
  EXPECT_THROW(throw_if_interrupted(), Interrupted);
}

TEST_F(Interrupt, IsKeptForTheNextRead) {
  std::raise(SIGINT);
  EXPECT_FALSE(is_wait_broken_off(100));
  const InterruptibleRead reading;
  EXPECT_TRUE(is_wait_broken_off(10'000));
  EXPECT_THROW(throw_if_interrupted(), Interrupted);
}

}  // namespace
}  // namespace gpulab
