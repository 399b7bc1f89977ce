// The timing model, from first principles and against the times that a card gave.
#include "device/emulated/emulated_device.hpp"
#include "hardware/timings.hpp"
#include "json/json_file.hpp"
#include "results/formats/params_json.hpp"
#include "support/kernels.hpp"

namespace gpulab::test {
namespace {

class TimingModel : public testing::Test {
 protected:
  double cycles_of(const Analysis& analysis) const {
    return (analysis.estimate.time_us - timings.launch_us) * 1e3 * gpu.clock_ghz;
  }
  Address floats(Index count) { return file.buffer("floats", std::vector<float>(count)); }

  // From a sample, of a kernel that takes an array and a number.
  double sampled_us(const std::string& name, Dim3 grid, Dim3 block, Index words, int number) const {
    const auto device = open_emulator(gpu);
    const Kernel& kernel = *std::ranges::find(file.kernels(), name, &Kernel::name);
    const Address array = device->analyser()->allocate_lazily({"array", words, 4}, {});
    const auto launch = [&] { device->launch({kernel, grid, block}, packed(array, number)); };
    return device->analyser()->sample(launch, {.timeout_seconds = 60}).estimate.time_us;
  }

  const GpuSpec& gpu = gpu_model("h100");
  const Timings timings = timings_of(gpu);
  KernelFile file{"tests/data/timing.cu", DeviceKind::emulator};
};

TEST_F(TimingModel, AChainTakesItsLatencyHoweverFewTheThreads) {
  constexpr int steps = 400'000;  // More than a warp's record holds.
  const Analysis alone = file.launch("chain", {1, 1}, floats(200), steps);
  EXPECT_EQ(alone.estimate.limiter, Bottleneck::latency);
  EXPECT_GT(cycles_of(alone), 4 * steps);
  EXPECT_LT(cycles_of(alone), 5.5 * steps);
  EXPECT_NEAR(cycles_of(file.launch("chain", {1, 128}, floats(200), steps)) / cycles_of(alone), 1,
              0.02);
}

TEST_F(TimingModel, EachLoadOfAChaseWaitsForDramOrForL1) {
  constexpr int hops = 2000;
  const auto cycles_a_hop = [&](unsigned links) {
    std::vector<unsigned> next(64 * links);
    for (unsigned link = 0; link < links; ++link) next[64 * link] = (link + 1) % links * 64;
    return cycles_of(file.launch("chase", {1, 1}, file.buffer("next", next), hops)) / hops;
  };
  EXPECT_NEAR(cycles_a_hop(hops), timings.dram_latency, 40);
  EXPECT_NEAR(cycles_a_hop(2), timings.l1_latency, 15);
}

TEST_F(TimingModel, TinyBlocksTakeAsLongAsTheyTakeToStart) {
  const Analysis analysis = file.launch("nothing", {500 * gpu.sm_count, 1});
  EXPECT_EQ(analysis.estimate.limiter, Bottleneck::blocks);
  EXPECT_NEAR(cycles_of(analysis) / 500, timings.block_interval, 2);
}

TEST_F(TimingModel, ASampleEndsWhenItIsAskedTo) {
  const auto device = open_emulator(gpu);
  const Kernel& nothing = *std::ranges::find(file.kernels(), "nothing", &Kernel::name);
  std::stop_source asker;
  const auto sample = [&] {
    device->analyser()->sample(
        [&] {
          device->launch({nothing, 1000, 1}, {});
        },
        {.timeout_seconds = 60, .stop = asker.get_token()});
  };
  EXPECT_NO_THROW(sample());
  asker.request_stop();
  EXPECT_THROW(sample(), MachineError);
}

TEST_F(TimingModel, AtomicsOnOneAddressQueue) {
  constexpr Index adders = 1 << 16;
  const Estimate on_one = file.launch("add_to", {adders / 256, 256}, floats(1), 0).estimate;
  EXPECT_EQ(on_one.limiter, Bottleneck::atomics);
  EXPECT_NEAR(on_one.time_us, timings.launch_us + adders * timings.float_atomic_ns / 1e3, 3);
  EXPECT_LT(file.launch("add_to", {adders / 256, 256}, floats(adders), 1).estimate.time_us, 5);
}

// Which are combined was read from the machine code that ptxas makes of these kernels.
TEST_F(TimingModel, OnlySomeAtomicsOfAWarpAreCombinedIntoOne) {
  constexpr Index threads = 1 << 17;
  const auto atomics_a_warp = [&](const std::string& kernel) {
    const double us = file.launch(kernel, {threads / 256, 256}, floats(2)).estimate.time_us;
    return (us - timings.launch_us) * 1e3 / timings.atomic_ns * warp_size / threads;
  };
  for (const char* kernel : {"add_narrow", "count_wide", "raise_blindly", "count_for_ever"})
    EXPECT_NEAR(atomics_a_warp(kernel), 1, 0.5) << kernel;
  for (const char* kernel : {"add_wide", "raise_and_look", "count_round", "exchange"})
    EXPECT_NEAR(atomics_a_warp(kernel), warp_size, 2) << kernel;
}

// Shared memory adds 64 bits by a loop round atomicCAS, which only one lane of a warp then enters.
TEST_F(TimingModel, ACombinedAtomicInSharedMemoryCostsAWarpWhatItCostsOneThread) {
  const auto cycles = [&](Index threads) {
    return cycles_of(file.launch("count_in_shared", {1, threads}, floats(2), 500));
  };
  EXPECT_NEAR(cycles(warp_size) / cycles(1), 1, 0.1);
}

// An H100 took 198 and 367 cycles a step for such a chain.
TEST_F(TimingModel, ADivisionIsSlowerForNumbersBeyond32Bits) {
  constexpr int steps = 2000;
  const auto cycles_a_step = [&](std::uint64_t modulus) {
    return cycles_of(file.launch("modular_chain", {1, 1}, floats(2), modulus, steps)) / steps;
  };
  EXPECT_NEAR(cycles_a_step(30'269), 198, 30);
  EXPECT_NEAR(cycles_a_step(2'147'483'647), 367, 30);
}

TEST_F(TimingModel, ALoopRoundAtomicCasSucceedsOnceInARoundTrip) {
  const Analysis analysis =
      file.launch("add_by_swapping", {100, 1}, file.buffer("total", std::vector{0}));
  EXPECT_GT(cycles_of(analysis), 100 * timings.l2_latency);
}

TEST_F(TimingModel, AnUnrolledLoopHasSeveralLoadsInFlight) {
  const auto cycles = [&](const std::string& kernel) {
    return cycles_of(file.launch(kernel, {1, 32}, floats(32 * 512), floats(32), 512));
  };
  EXPECT_NEAR(cycles("sum_in_turn") / 512, timings.dram_latency, 80);
  // Its machine code starts four loads, and then adds them up.
  EXPECT_NEAR(cycles("sum_in_turn") / cycles("sum_unrolled"), 3.5, 0.5);
}

// Its machine code has no branch, and starts all four loads before it uses one.
TEST_F(TimingModel, GuardedLoadsAreInFlightTogether) {
  const double cycles =
      cycles_of(file.launch("guarded_loads", {1, 32}, floats(128), floats(32), 128U));
  EXPECT_GT(cycles, timings.dram_latency);
  EXPECT_LT(cycles, 2 * timings.dram_latency);
}

// Four blocks write each sector, whichever of them is sampled. The times are an H100's.
TEST_F(TimingModel, BlocksThatRunTogetherFillEachOthersSectors) {
  for (const auto& [n, measured_us] :
       {std::pair{3000, 182}, {4000, 324}, {4001, 336}, {6000, 740}}) {
    const double us = sampled_us("fill_columns", {ceil_div(n, 256), n}, 256, 2L * n * n, n);
    EXPECT_NEAR(us / measured_us, 1, 0.3) << n;
  }
}

// The tables take 17, 35, 69 and 277 MB together. The times are an H100's.
TEST_F(TimingModel, LocalArraysThatOverflowL2WaitForDram) {
  for (const auto& [blocks, measured_us] :
       {std::pair{132, 10.6}, {264, 39}, {528, 120}, {2112, 591}}) {
    const double us = sampled_us("walk_own_table", blocks, 128, 128L * blocks, 64);
    EXPECT_NEAR(us / measured_us, 1, 0.3) << blocks;
  }
}

TEST(EveryModel, HasTimings) {
  for (const GpuSpec& gpu : gpu_models()) {
    const Timings timings = timings_of(gpu);
    EXPECT_EQ(timings.is_measured, gpu.capability == 90) << gpu.id;
    EXPECT_GT(timings.l2_read_gbs, gpu.peak_bandwidth_gbs) << gpu.id;
  }
}

// bench/estimates.py has all the labs; these are quick, and of different kinds.
TEST(AtFullSize, LabsAreEstimatedCloseToWhatAnH200Took) {
  const Json measured = read_json_file("bench/measured/h200.json")["labs"];
  Workbench bench(built_in_course(), labs::drivers(), open_emulator(gpu_model("h200")));
  std::vector<double> errors;
  for (const std::string lab :
       {"coalescing", "particles", "transpose", "histogram", "sort", "streams"}) {
    for (const Row& row : plan_for_emulator(built_in_course().lab(lab), {})) {
      const Result result = bench.run(row, {});
      if (!result.passed()) continue;
      const FullSize& full = result.full_size.value();
      const auto real = std::ranges::find_if(measured, [&](const Json& each) {
        return each["lab"] == lab && each["variant"] == row.variant &&
               each["params"] == Json(full.params);
      });
      ASSERT_NE(real, measured.end()) << lab << " " << row.variant;
      errors.push_back(std::abs(full.estimate.time_us / (*real)["time_us"].get<double>() - 1));
      EXPECT_LT(errors.back(), 0.3) << lab << " " << row.variant;
    }
  }
  EXPECT_LT(std::reduce(errors.begin(), errors.end()) / static_cast<double>(errors.size()), 0.1);
}

}  // namespace
}  // namespace gpulab::test
