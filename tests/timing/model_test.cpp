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
