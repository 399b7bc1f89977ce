// What makes the emulator quick must change nothing that it reports.
#include <sched.h>

#include <numeric>

#include "support/kernels.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Index blocks = 1024;
constexpr Index all_threads = blocks * 256;
constexpr Index window_blocks = 100;

class OnOneCore {
 public:
  OnOneCore() {
    sched_getaffinity(0, sizeof all_, &all_);
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
  }
  ~OnOneCore() { sched_setaffinity(0, sizeof all_, &all_); }

 private:
  cpu_set_t all_{};
};

class SideBySide : public testing::Test {
 protected:
  struct Outcome {
    Analysis analysis;
    std::vector<unsigned> data;
    unsigned other;
  };

  Outcome run_once(const std::string& kernel) {
    const Address data = file.buffer("data", std::vector<unsigned>(all_threads, 10));
    const Address other = file.buffer("other", std::vector<unsigned>{0});
    return {file.launch(kernel, {blocks, 256}, data, other), file.read<unsigned>(data, all_threads),
            file.read<unsigned>(other, 1)[0]};
  }

  Outcome run(const std::string& kernel) {
    Outcome on_all = run_once(kernel);
    const OnOneCore pinned;
    const Outcome on_one = run_once(kernel);
    EXPECT_TRUE(on_all.data == on_one.data);
    EXPECT_EQ(on_all.analysis.estimate.time_us, on_one.analysis.estimate.time_us);
    for (const auto& [name, member] : all_counters)
      EXPECT_EQ(on_all.analysis.counters.*member, on_one.analysis.counters.*member) << name;
    return on_all;
  }

  static auto says(const std::string& words) {
    return ElementsAre(Field(&Finding::message, HasSubstr(words)));
  }

  Analysis window(int filled, int first, int overwritten) {
    return file.launch("window", {window_blocks, 32},
                       file.buffer("out", std::vector<int>(32 * window_blocks)), filled, first,
                       overwritten);
  }

  KernelFile file{"tests/data/side_by_side.cu", DeviceKind::emulator};
};

TEST_F(SideBySide, BlocksRunOnceEachAndAreAllCounted) {
  const Outcome outcome = run("in_place");
  EXPECT_THAT(outcome.analysis.seen.findings, IsEmpty());
  EXPECT_EQ(std::ranges::count(outcome.data, 11), all_threads);
  EXPECT_EQ(outcome.analysis.counters.global_store_requests, all_threads / 32);
  EXPECT_EQ(outcome.analysis.counters.dram_sectors, 2 * all_threads * 4 / 32);
}

TEST_F(SideBySide, ARaceBetweenTwoLateBlocksIsFound) {
  const Outcome outcome = run("late_race");
  EXPECT_THAT(outcome.analysis.seen.findings,
              says("thread 0 of block 1021 writes data[131072] while thread 0 of block 512"));
  EXPECT_EQ(std::ranges::count(outcome.data, 11), all_threads - 1);
  EXPECT_EQ(outcome.analysis.counters.dram_sectors, 2 * all_threads * 4 / 32);
}

TEST_F(SideBySide, ARaceWithTheFirstBlockIsFound) {
  EXPECT_THAT(run("late_read_of_first_block").analysis.seen.findings,
              says("block 1021 reads data[1] while thread 1 of block 0"));
}

TEST_F(SideBySide, ALateOverrunIsFound) {
  EXPECT_THAT(run("late_overrun").analysis.seen.findings, says("block 1021 writes data[262144]"));
}

TEST_F(SideBySide, ABufferThatOnlyALateBlockWritesIsWrittenOnce) {
  const Outcome outcome = run("late_other_buffer");
  EXPECT_EQ(outcome.other, 5);
  EXPECT_EQ(std::ranges::count(outcome.data, 11), all_threads);
}

TEST_F(SideBySide, AnAtomicsResultIsThatOfBlocksInTurn) {
  const Outcome outcome = run("late_ticket");
  EXPECT_EQ(outcome.analysis.seen.output, "1022\n");
  EXPECT_EQ(outcome.other, blocks);
}

TEST_F(SideBySide, FloatsAreAddedInTheOrderOfTheirThreads) {
  std::vector<float> terms(all_threads);
  for (Index i = 0; i < all_threads; ++i)
    terms[i] = static_cast<float>(random_bits(1, i) % 100'000) / 7;
  const Address total = file.buffer("total", std::vector<float>{0});
  EXPECT_THAT(
      file.launch("float_sum", {blocks, 256}, file.buffer("terms", terms), total).seen.findings,
      IsEmpty());
  EXPECT_EQ(file.read<float>(total, 1)[0], std::accumulate(terms.begin(), terms.end(), 0.0F));
}

using LoadsMadeTogether = SideBySide;

TEST_F(LoadsMadeTogether, AreEachCountedAndChecked) {
  EXPECT_THAT(window(39, 0, -1).seen.findings, IsEmpty());
  EXPECT_EQ(window(39, 0, -1).counters.shared_load_requests, 8 * window_blocks);
  EXPECT_THAT(window(38, 0, -1).seen.findings, says("reads tile[38], which nothing has written"));
  EXPECT_THAT(window(40, 2, -1).seen.findings, says("reads tile[40], but tile has 40 elements"));
  EXPECT_THAT(window(40, 0, 38).seen.findings, says("writes tile[38] while thread 31"));
  EXPECT_THAT(window(40, 0, 39).seen.findings, IsEmpty());
}

}  // namespace
}  // namespace gpulab::test
