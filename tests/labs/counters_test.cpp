// The counter that each lesson points to, from first principles.
#include <numeric>

#include "support/bench.hpp"

namespace gpulab::test {
namespace {

class LabCounters : public testing::Test {
 protected:
  Result run(const std::string& lab, const std::string& words) {
    return bench_.run(lab, words).at(0);
  }
  Counters count(const std::string& lab, const std::string& words) {
    return run(lab, words).counted.value().counters;
  }

 private:
  Bench bench_{open(DeviceKind::emulator)};
};

TEST_F(LabCounters, VectorAddMovesTwelveBytesAnElementAndIsBoundByThem) {
  const Result result = run("vector-add", "n=2^20 variant=naive");
  EXPECT_EQ(result.counters()->dram_sectors, 12 * (1 << 20) / 32);
  EXPECT_EQ(result.estimate()->limiter, Bottleneck::dram);
  EXPECT_GT(result.estimate()->time_us, 3 + 12.0 * (1 << 20) / 3352e3);
  EXPECT_FALSE(result.time());
  EXPECT_FALSE(result.bandwidth_gbs());
}

TEST_F(LabCounters, OneBlockMoreThanFitsTakesASecondWave) {
  const Result full = run("scheduling", "variant=one-wave block=1024 work=4096");
  const Result over = run("scheduling", "variant=one-more block=1024 work=4096");
  EXPECT_EQ(full.code.kernels[0].grid, Dim3(132 * 2048 / 1024));
  EXPECT_EQ(full.metric("waves"), 1);
  EXPECT_EQ(over.metric("waves"), 2);
  EXPECT_EQ(over.metric("in_last_wave"), 1);
  // The busiest SM has three blocks instead of two.
  EXPECT_NEAR((over.estimate()->time_us - 3) / (full.estimate()->time_us - 3), 1.5, 0.03);
}

TEST_F(LabCounters, AStrideSpreadsAWarpOverMoreSectors) {
  for (const int stride : {1, 2, 4, 8, 32}) {
    EXPECT_EQ(count("coalescing", fmt::format("n=2^15 stride={}", stride)).sectors_per_request(),
              std::min(4 * stride, 32));
  }
  EXPECT_EQ(count("coalescing", "n=2^15 stride=1 offset=1").sectors_per_request(), 5);
  EXPECT_EQ(count("coalescing", "n=2^15 stride=1 offset=8").sectors_per_request(), 4);
}

TEST_F(LabCounters, PathsWithinAWarpShareItsLanes) {
  for (const int paths : {2, 4}) {
    const std::string words = fmt::format("n=1024 work=2^14 paths={} variant=", paths);
    EXPECT_NEAR(count("divergence", words + "by-lane").active_lanes().value(), 32.0 / paths, 0.1);
    EXPECT_EQ(count("divergence", words + "by-lane").divergent_branches, paths * 1024 / 32);
    EXPECT_EQ(count("divergence", words + "by-warp").active_lanes(), 32);
    EXPECT_EQ(count("divergence", words + "branchless").divergent_branches, 0);
  }
}

TEST_F(LabCounters, EachBrokenBarrierShowsItsOwnMistakeAndGetsNoTime) {
  EXPECT_EQ(count("barriers", "n=1024 variant=right").barriers, 1024 / 32);
  EXPECT_EQ(count("barriers", "n=1024 variant=two-launches").global_store_sectors, 2 * 1024 / 8);
  for (const auto& [variant, kind] : {std::pair{"missing", FindingKind::shared_race},
                                      {"in-branch", FindingKind::divergent_barrier}}) {
    const Result result = run("barriers", fmt::format("n=1024 variant={}", variant));
    EXPECT_EQ(result.status(), Status::pass);
    EXPECT_FALSE(result.has_speed());
    ASSERT_EQ(result.evidence.findings.size(), 1);
    EXPECT_EQ(result.evidence.findings[0].kind, kind);
    EXPECT_TRUE(result.evidence.findings[0].expected);
  }
}

TEST_F(LabCounters, AStrideTakesAsManyTurnsAsItSharesWithThirtyTwo) {
  constexpr Index reads = 256 / 32 * 10;
  for (const int stride : {1, 2, 3, 12, 16, 32, 33}) {
    const Result result =
        run("bank-conflicts", fmt::format("n=256 work=10 stride={} pad=off", stride));
    EXPECT_EQ(result.counters()->shared_load_wavefronts, std::gcd(stride, 32) * reads);
    EXPECT_EQ(result.metric("turns"), std::gcd(stride, 32));
  }
  EXPECT_EQ(count("bank-conflicts", "n=256 stride=0 pad=off").bank_conflicts(), 0);
  EXPECT_EQ(count("bank-conflicts", "n=256 stride=32 pad=on").bank_conflicts(), 0);
}

TEST_F(LabCounters, FusingReadsTheDataOnceAndATreeTakesTheLogarithm) {
  // One block, so that each of the two last launches loads one sector.
  EXPECT_EQ(count("map-reduce", "n=256 variant=separate").global_load_sectors, 3 * 256 / 8 + 2);
  EXPECT_EQ(count("map-reduce", "n=256 variant=fused").global_load_sectors, 256 / 8 + 2);
  EXPECT_EQ(run("map-reduce", "n=1024 variant=levels").code.kernels.size(), 1 + 10);
  EXPECT_EQ(run("map-reduce", "n=1024 variant=levels").metric("steps"), 10);
  EXPECT_EQ(run("map-reduce", "n=1025 variant=levels").metric("steps"), 11);
}

TEST_F(LabCounters, PrivateBinsLeaveEightGlobalAtomicsABlock) {
  constexpr Index warps = (1 << 16) / 32;
  EXPECT_EQ(count("histogram", "n=2^16 variant=global").global_atomic_requests, warps);
  const Result own = run("histogram", "n=2^16 variant=private");
  EXPECT_EQ(own.counters()->global_atomic_requests, own.code.kernels[0].grid.x * 256 / 32);
  EXPECT_GT(own.counters()->shared_atomic_wavefronts, 3 * warps);
  EXPECT_EQ(count("histogram", "n=2^16 variant=tuned").shared_atomic_wavefronts, warps);
}

// Of 2^16 elements, each of the 32 blocks reads the posts of all those before it.
constexpr Index posts_read = 32 * 31 / 2;

TEST_F(LabCounters, EachScanHasItsOwnCountOfBarriersAndPasses) {
  EXPECT_EQ(count("scan", "n=256 variant=hillis-steele").barriers, 8 * 2 * 8);
  EXPECT_EQ(count("scan", "n=512 variant=blelloch").barriers, 8 * 2 * 9);
  EXPECT_EQ(count("scan", "n=256 variant=shuffle").barriers, 8);
  constexpr Index one_pass = (1 << 16) / 8;
  EXPECT_GE(count("scan", "n=2^16 variant=shuffle").global_load_sectors, 2 * one_pass);
  EXPECT_EQ(count("scan", "n=2^16 variant=tuned").global_load_sectors, one_pass + posts_read);
}

TEST_F(LabCounters, CompactionByScanNeedsNoAtomics) {
  EXPECT_EQ(count("compaction", "n=2^16 keep=1 variant=atomic").global_atomic_requests,
            (1 << 16) / 32);
  EXPECT_EQ(count("compaction", "n=2^16 variant=scan-scatter").global_atomic_requests, 0);
  EXPECT_EQ(count("compaction", "n=2^16 variant=tuned").global_load_sectors,
            (1 << 16) / 8 + posts_read);
}

TEST_F(LabCounters, ConstantWeightsHalveTheLoadsAndATileLoadsEachPixelOnce) {
  constexpr Index terms = 64 * 64 / 32 * 7 * 7;
  EXPECT_EQ(count("convolution", "n=64 variant=global").global_load_requests, 2 * terms);
  EXPECT_EQ(count("convolution", "n=64 variant=constant").global_load_requests, terms);
  EXPECT_EQ(count("convolution", "n=64 variant=constant").constant_requests, terms);
  EXPECT_EQ(count("convolution", "n=64 variant=constant").constant_replays, 0);
  EXPECT_EQ(count("convolution", "n=64 variant=tiled").global_load_requests,
            4 * ceil_div(38 * 38, 32));
}

TEST_F(LabCounters, ACapSpillsAndARunTimeIndexMovesTheArrayToLocalMemory) {
  const Result roomy = run("registers", "n=32 max-registers=128");
  const Result capped = run("registers", "n=32 max-registers=32");
  EXPECT_GT(roomy.code.kernels[0].registers, 64);
  EXPECT_EQ(roomy.code.kernels[0].spill_bytes, 0);
  EXPECT_EQ(roomy.counters()->local_load_requests, 0);
  EXPECT_EQ(capped.code.kernels[0].registers, 32);
  EXPECT_GE(capped.code.kernels[0].spill_bytes, (64 - 32) * 4);
  EXPECT_GE(count("registers", "n=32 work=10 variant=indexed").local_load_requests, 10 * 64);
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
  EXPECT_EQ(run("reduction", "n=2^16 variant=atomic").estimate()->limiter, Bottleneck::atomics);
  const Counters interleaved = count("reduction", "n=256 variant=interleaved");
  const Counters strided = count("reduction", "n=256 variant=strided");
  const Counters sequential = count("reduction", "n=256 variant=sequential");
  EXPECT_GT(strided.active_lanes(), interleaved.active_lanes().value() + 4);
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
