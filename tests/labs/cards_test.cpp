// What must hold on cards that no test can run on.
#include "compiler/amd_listing.hpp"
#include "cupti/range_profiler.hpp"
#include "device/cuda/card_profiler.hpp"
#include "support/bench.hpp"

namespace gpulab::test {
namespace {

using testing::HasSubstr;

TEST(HardwareCounters, EveryModelledChipHasEveryMetric) {
  for (const char* chip : {"TU104", "GA100", "GA107", "GA106", "AD102", "GH100", "GB202"}) {
    cupti::Recipe recipe(cuda::installed_cupti(), chip);
    EXPECT_THAT(recipe.names, testing::ElementsAreArray(cupti::metric_names)) << chip;
    const auto passes =
        GPULAB_CUPTI(cuda::installed_cupti(), cuptiProfilerHostGetNumOfPasses,
                     CUpti_Profiler_Host_GetNumOfPasses_Params,
                     .configImageSize = recipe.config.size(), .pConfigImage = recipe.config.data());
    EXPECT_LE(passes.numOfPasses, 6) << chip;
  }
}

TEST(HardwareCounters, AChipWithNoDramOfItsOwnHasTheRest) {
  const cupti::Recipe jetson(cuda::installed_cupti(), "GA10B");
  EXPECT_EQ(jetson.names.size(), cupti::metric_names.size() - 1);
}

// The emulator, with the counters of a card that only root may read.
class ForbiddingCard final : public Device {
 public:
  const DeviceInfo& info() const override { return inner_->info(); }
  Index free_bytes() const override { return inner_->free_bytes(); }
  Address allocate(const BufferLayout& layout) override { return inner_->allocate(layout); }
  void release(Address buffer) noexcept override { inner_->release(buffer); }
  void write(Address to, std::span<const std::byte> from) override { inner_->write(to, from); }
  void read(Address from, std::span<std::byte> to) override { inner_->read(from, to); }
  void poison(Address buffer, Index bytes) override { inner_->poison(buffer, bytes); }
  std::uint64_t fingerprint(Address buffer, Index bytes) override {
    return inner_->fingerprint(buffer, bytes);
  }
  std::optional<Occupancy> occupancy(const LaunchShape& shape) override {
    return inner_->occupancy(shape);
  }
  void launch(const LaunchShape& shape, const PackedArguments& arguments) override {
    inner_->launch(shape, arguments);
  }
  void fill(Address buffer, Index words, std::uint32_t word) override {
    inner_->fill(buffer, words, word);
  }
  void set_variable(const Kernel& kernel, const std::string& name, Address from,
                    Index bytes) override {
    inner_->set_variable(kernel, name, from, bytes);
  }
  Observations run(const Commands& commands, const Watch& watch) override {
    return inner_->run(commands, watch);
  }
  Analyser* analyser() override { return inner_->analyser(); }
  Profiler* profiler() override { return profiler_.get(); }

 private:
  static CUptiResult refuse(void* /*parameters*/) { return CUPTI_ERROR_INSUFFICIENT_PRIVILEGES; }

  std::unique_ptr<Device> inner_ = open(DeviceKind::emulator);
  std::unique_ptr<Profiler> profiler_ =
      cuda::make_profiler([](const char*) { return reinterpret_cast<void*>(&refuse); }, {});
};

TEST(HardwareCounters, ARefusalCostsOneLineAndNothingElse) {
  const auto rows = Bench(std::make_unique<ForbiddingCard>())
                        .run("reduction", "variant=shuffle,vectorised n=999", {.counters = true});
  ASSERT_EQ(rows.size(), 2);
  for (const Result& row : rows) {
    EXPECT_TRUE(row.passed()) << row.reason();
    EXPECT_GT(row.counters()->global_load_sectors, 0);
    EXPECT_FALSE(row.hardware_counters);
    EXPECT_THAT(row.remarks.notes,
                testing::ElementsAre(testing::AllOf(HasSubstr("only root"), HasSubstr("sudo"))));
  }
}

using OnASmallCard = LabTest;

TEST_P(OnASmallCard, DefaultsNeedAtMostHalfOfItsMemory) {
  const GpuSpec& gpu = gpu_model("rtx3050");
  const LabSpec spec = built_in_course().lab(GetParam()).sized_for(gpu);
  for (const Row& row : plan(spec, {}, Scale::full)) {
    Lab lab(spec.problem(row.params));
    job_for(spec, row, labs::drivers()).driver(lab);
    Index bytes = 0;
    for (const BufferSpec& buffer : lab.buffers()) bytes += buffer.layout.bytes();
    EXPECT_LE(bytes, gpu.memory_bytes / 2) << row.variant;
  }
}

INSTANTIATE_TEST_SUITE_P(, OnASmallCard, each_lab(), lab_name);

// One kernel of each file will do, since clang compiles them all.
std::map<std::string, Kernel> kernels_by_file(const LabSpec& spec, const GpuSpec& gpu) {
  KernelLibrary library = KernelLibrary::built_in(gpu.compiler_arch());
  std::map<std::string, Kernel> kernels;
  for (const Row& row : plan(spec, {}, Scale::full)) {
    const VariantSpec& rung = spec.variant(row.variant);
    if (rung.baseline || rung.is_opencl() || rung.min_capability > gpu.capability) continue;
    const Job job = job_for(spec, row, labs::drivers());
    for (const LaunchShape& launch : launches_of(job, gpu, library))
      kernels.try_emplace(launch.kernel.program->main_file, launch.kernel);
  }
  return kernels;
}

using ForAmd = LabTest;

TEST_P(ForAmd, EveryKernelCompilesUnlessItIsNvidiasOwn) {
  const LabSpec& lab = built_in_course().lab(GetParam());
  for (const auto& [file, kernel] : kernels_by_file(lab, gpu_model("h100"))) {
    try {
      const AmdListing amd = amd_listing(kernel, "gfx90a");
      EXPECT_GT(amd.vector_registers, 0) << file;
      EXPECT_GT(amd.wavefronts_per_simd, 0) << file;
      EXPECT_TRUE(std::ranges::any_of(amd.listing, [](const ListingGroup& group) {
        return group.source.line > 0;
      })) << file;
    } catch (const UsageError& error) {
      EXPECT_THAT(error.what(), testing::EndsWith("so it has no form for AMD")) << file;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, ForAmd, each_lab(), lab_name);

}  // namespace
}  // namespace gpulab::test
