// The checks must be able to fail.
#include "compiler/user_file.hpp"
#include "support/bench.hpp"

namespace gpulab::test {
namespace {

using testing::HasSubstr;
using Damage = std::function<void(std::span<float>)>;

// Passes everything on to a device, but damages the outputs that come back from it.
class Saboteur final : public Device {
 public:
  Saboteur(DeviceKind kind, Damage damage) : real_(open(kind)), damage_(std::move(damage)) {}

  void read(Address from, std::span<std::byte> to) override {
    real_->read(from, to);
    damage_({reinterpret_cast<float*>(to.data()), to.size() / sizeof(float)});
  }

  const DeviceInfo& info() const override { return real_->info(); }
  Index free_bytes() const override { return real_->free_bytes(); }
  Address allocate(const BufferLayout& layout) override { return real_->allocate(layout); }
  void release(Address buffer) noexcept override { real_->release(buffer); }
  void write(Address to, std::span<const std::byte> from) override { real_->write(to, from); }
  void poison(Address at, Index bytes) override { real_->poison(at, bytes); }
  std::uint64_t fingerprint(Address at, Index bytes) override {
    return real_->fingerprint(at, bytes);
  }
  std::optional<Occupancy> occupancy(const LaunchShape& shape) override {
    return real_->occupancy(shape);
  }
  void launch(const LaunchShape& shape, const PackedArguments& with) override {
    real_->launch(shape, with);
  }
  void fill(Address at, Index words, std::uint32_t word) override { real_->fill(at, words, word); }
  void set_variable(const Kernel& kernel, const std::string& name, Address from,
                    Index bytes) override {
    real_->set_variable(kernel, name, from, bytes);
  }
  Observations run(const Commands& commands, const Watch& watch) override {
    return real_->run(commands, watch);
  }
  Timer* timer() override { return real_->timer(); }
  Analyser* analyser() override { return real_->analyser(); }
  HostRunner* host_runner() override { return real_->host_runner(); }

 private:
  std::unique_ptr<Device> real_;
  Damage damage_;
};

class Checking : public DeviceTest {
 protected:
  static void expect_every_lab_to_fail(const Damage& damage) {
    Bench bench(std::make_unique<Saboteur>(GetParam(), damage));
    for (const LabSpec& lab : labs_with_variants()) {
      const bool has_size = std::ranges::count(lab.params, "n", &ParamSpec::name) > 0;
      const std::string words =
          (has_size ? "n=100" : "") +
          (" variant=" + std::ranges::find(lab.variants, false, &VariantSpec::is_opencl)->id);
      for (const Result& result : bench.run(lab.id, words)) {
        EXPECT_EQ(result.status(), Status::fail) << lab.id;
        EXPECT_FALSE(result.time()) << lab.id;
      }
    }
  }

  // Runs each kernel of wrong_sums.cu as vector-add, one after the other on the same data.
  static std::map<std::string, Result> run_wrong_sums() {
    auto device = open(GetParam());
    const auto kernels =
        compile_user_file("tests/data/wrong_sums.cu", device->info().gpu.compiler_arch());
    Kernel current;
    const Driver driver = [&](Lab& lab) {
      const Index n = lab.integer("n");
      const auto a = lab.input("a", n, uniform(-1, 1));
      const auto b = lab.input("b", n, uniform(-1, 1));
      const auto sum = lab.output<float>("sum", n, [=](Index i) { return a[i] + b[i]; });
      lab.add_exact_trial();
      lab.variant("naive", [=, &current](Variant& v) { v.launch(current, 4, 256, a, b, sum, n); });
    };
    Bench bench(std::move(device), built_in_course(), {{"vector-add", driver}});
    std::map<std::string, Result> results;
    for (const Kernel& kernel : kernels) {
      current = kernel;
      results[kernel.name] = bench.run("vector-add", "n=1000 variant=naive").front();
    }
    current = *std::ranges::find(kernels, "right", &Kernel::name);
    results["right afterwards"] = bench.run("vector-add", "n=1000 variant=naive").front();
    return results;
  }
};

TEST_P(Checking, FailsZerosInEveryLab) {
  expect_every_lab_to_fail([](std::span<float> values) { std::ranges::fill(values, 0); });
}

TEST_P(Checking, FailsOneNanInEveryLab) {
  expect_every_lab_to_fail([](std::span<float> values) { values.back() = NAN; });
}

TEST_P(Checking, FailsOneLostElementInEveryLab) {
  expect_every_lab_to_fail([](std::span<float> values) {
    // Where the output is of integers, this may be no float that adding one would change.
    float& value = values[values.size() / 2];
    value = std::abs(value) < 1e6 ? value + 1 : 0;
  });
}

TEST_P(Checking, FailsAShiftedRowInEveryLab) {
  expect_every_lab_to_fail([](std::span<float> values) {
    std::shift_right(values.begin(), values.begin() + std::min<Index>(100, std::ssize(values)), 1);
    values[0] = 0;
  });
}

TEST_P(Checking, FailsOutputsThatAreOnlySlightlyWrong) {
  const auto status = [](const std::string& lab, const std::string& words, const Damage& damage) {
    return Bench(std::make_unique<Saboteur>(GetParam(), damage)).run(lab, words).front().status();
  };
  const auto scale_one = [](std::span<float> values) { values[7] *= 1.0001F; };
  EXPECT_EQ(status("softmax", "rows=2 cols=1000 variant=tuned", scale_one), Status::fail);
  EXPECT_EQ(status("spmv", "n=100 variant=tuned", scale_one), Status::fail);
  const auto swap_two = [](std::span<float> values) { std::swap(values[7], values[8]); };
  EXPECT_EQ(status("sort", "n=100 variant=tuned", swap_two), Status::fail);
  // The lower of the two FP16 values in each word changes by 1 to 2%.
  const auto nudge_halves = [](std::span<float> values) {
    for (float& value : values) value = std::bit_cast<float>(std::bit_cast<unsigned>(value) ^ 16);
  };
  EXPECT_EQ(status("attention", "n=100 variant=fused", nudge_halves), Status::fail);
}

TEST_P(Checking, SeesThroughWrongKernels) {
  auto results = run_wrong_sums();
  EXPECT_EQ(results["right"].status(), Status::pass);
  EXPECT_EQ(results["right afterwards"].status(), Status::pass);

  const std::map<std::string, std::string> reasons{
      {"writes_nothing", "never written"},     {"writes_nan", "nan"},
      {"writes_a_constant", "sum[0] is 0.25"}, {"drops_the_last", "sum[999]"},
      {"has_no_guard", "out-of-bounds"},       {"zeroes_its_input", "changed its input, a"},
      {"works_only_once", "never written"}};
  for (const auto& [kernel, reason] : reasons) {
    EXPECT_EQ(results[kernel].status(), Status::fail) << kernel;
    EXPECT_THAT(results[kernel].reason(), HasSubstr(reason)) << kernel;
    EXPECT_FALSE(results[kernel].time()) << kernel;
  }
  EXPECT_THAT(results["has_no_guard"].evidence.findings.at(0).message, HasSubstr("sum[1000]"));
}

TEST_P(Checking, RefusesASizePastTheMemoryBeforeAllocating) {
  const Result result = Bench(open(GetParam())).run("vector-add", "n=2^40 variant=naive").front();
  ASSERT_NE(result.skip(), nullptr);
  EXPECT_EQ(result.skip()->cause, SkipCause::machine);
  EXPECT_THAT(result.reason(), HasSubstr("needs 12.0 TiB"));
}

INSTANTIATE_TEST_SUITE_P(, Checking, each_device(), device_name);

}  // namespace
}  // namespace gpulab::test
