// The counter that each lesson points to, from first principles.
#include "support/bench.hpp"

namespace gpulab::test {
namespace {

class LabCounters : public testing::Test {
 protected:
  Result run(const std::string& lab, const std::string& words) {
    return bench_.run(lab, words).at(0);
  }
  Counters count(const std::string& lab, const std::string& words) {
    return run(lab, words).counters.value();
  }

 private:
  Bench bench_{open(DeviceKind::emulator)};
};

TEST_F(LabCounters, VectorAddMovesTwelveBytesAnElementAndIsBoundByThem) {
  const Result result = run("vector-add", "n=2^20 variant=naive");
  EXPECT_EQ(result.counters->dram_sectors, 12 * (1 << 20) / 32);
  EXPECT_EQ(result.estimate->limiter, Bottleneck::dram);
  EXPECT_NEAR(result.estimate->time_us, 3 + 12.0 * (1 << 20) / 3352e3, 1e-6);
  EXPECT_FALSE(result.time);
  EXPECT_FALSE(result.bandwidth_gbs);
}

TEST_F(LabCounters, AStructOfThirtyTwoBytesGivesEachLaneItsOwnSector) {
  EXPECT_EQ(count("particles", "n=1024 layout=aos").sectors_per_request(), 32);
  EXPECT_EQ(count("particles", "n=1024 layout=soa").sectors_per_request(), 4);
}

TEST_F(LabCounters, PaddingRemovesThirtyOneConflictsFromEachColumn) {
  constexpr Index warps = 64 * 64 / 32;
  EXPECT_EQ(count("transpose", "n=64 variant=naive").global_store_sectors, 32 * warps);
  EXPECT_EQ(count("transpose", "n=64 variant=tiled pad=off").global_store_sectors, 4 * warps);
  EXPECT_EQ(count("transpose", "n=64 variant=tiled pad=off").bank_conflicts(), 31 * warps);
  EXPECT_EQ(count("transpose", "n=64 variant=tiled pad=on").bank_conflicts(), 0);
  EXPECT_EQ(count("transpose", "n=64 variant=tuned").bank_conflicts(), 0);
}

TEST_F(LabCounters, EachRungOfTheReductionMovesItsCounter) {
  EXPECT_EQ(run("reduction", "n=2^16 variant=atomic").estimate->limiter, Bottleneck::atomics);
  const Counters interleaved = count("reduction", "n=256 variant=interleaved");
  const Counters strided = count("reduction", "n=256 variant=strided");
  const Counters sequential = count("reduction", "n=256 variant=sequential");
  EXPECT_GT(strided.active_lanes(), *interleaved.active_lanes() + 4);
  // Each level makes two loads and a store, which take 8, 8, 8, 8, 8, 4, 2 and 1 wavefronts where
  // 4, 2, 1, 1, 1, 1, 1 and 1 would do.
  EXPECT_EQ(strided.bank_conflicts(), 3 * (47 - 12));
  EXPECT_EQ(sequential.bank_conflicts(), 0);
  EXPECT_EQ(sequential.barriers, 8 * (1 + 8));
  EXPECT_EQ(count("reduction", "n=256 variant=shuffle").barriers, 8);
}

TEST_F(LabCounters, TilingDividesTheGlobalLoadsByTheTile) {
  constexpr Index untiled = 2 * 128 * 128 * 128 / 32;
  EXPECT_EQ(count("matmul", "n=128 variant=coalesced").global_load_requests, untiled);
  EXPECT_EQ(count("matmul", "n=128 variant=tiled tile=16").global_load_requests, untiled / 16);
  EXPECT_EQ(count("matmul", "n=128 variant=register-blocked").global_load_requests, untiled / 128);
}

}  // namespace
}  // namespace gpulab::test
