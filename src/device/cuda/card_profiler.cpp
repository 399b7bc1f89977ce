#include "device/cuda/card_profiler.hpp"

#include <dlfcn.h>

#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "cupti/range_profiler.hpp"
#include "device/cuda/pc_sampling.hpp"
#include "device/cuda/runtime.hpp"
#include "os/host.hpp"

namespace gpulab::cuda {
namespace {

CUcontext current_context() {
  // The function is the driver's, which gpulab does not link.
  void* get = nullptr;
  check(cudaGetDriverEntryPointByVersion("cuCtxGetCurrent", &get, 12000, cudaEnableDefault));
  CUcontext context = nullptr;
  reinterpret_cast<decltype(&cuCtxGetCurrent)>(get)(&context);
  return context;
}

class CardProfiler final : public Profiler {
 public:
  CardProfiler(cupti::Library library, Card card)
      : library_(std::move(library)), card_(std::move(card)) {}

  std::vector<cupti::Reading> read_counters(const Commands& commands, const Commands& restore,
                                            Cache cache) override try {
    if (!recipe_) recipe_ = cupti::Recipe::for_card(library_, card_.ordinal);
    card_.evict_l2();  // The first eviction makes extra launches, which no pass must see.
    // Room for many launches makes every pass slow, so there is little at first.
    for (std::uint32_t room = cupti::most_launches / 64;; room *= 8) {
      std::vector<cupti::Reading> readings = read(commands, restore, cache, room);
      if (readings.size() < room || room == cupti::most_launches) return readings;
    }
  } catch (const cupti::Failure& failure) {
    throw MachineError("{}", why_no_counters(failure));
  }

  std::vector<InstructionSamples> sample_instructions(const Commands& commands) override try {
    constexpr double long_enough_us = 50e3;
    PcSampling sampling(library_, current_context());
    const auto start = std::chrono::steady_clock::now();
    do {
      commands();
      card_.wait();
      sampling.collect();
    } while (microseconds_since(start) < long_enough_us);
    return sampling.finish();
  } catch (const cupti::Failure& failure) {
    throw MachineError("{}", why_no_counters(failure));
  }

 private:
  // Starting a pass leaves megabytes in L2 to be written back, which would count as the kernel's.
  // So L2 is evicted within the pass, by one more launch, whose reading is dropped.
  std::vector<cupti::Reading> read(const Commands& commands, const Commands& restore, Cache cache,
                                   std::uint32_t room) {
    const bool is_cold = cache == Cache::cold;
    cupti::RangeProfiler profiler(library_, *recipe_, current_context(), cupti::Replay::by_caller,
                                  is_cold ? room + 1 : room);
    do {
      restore();
      if (!is_cold) commands();
      card_.wait();
      profiler.start_pass();
      if (is_cold) card_.evict_l2();
      card_.wait();
      commands();
      card_.wait();
    } while (!profiler.end_pass());
    std::vector<cupti::Reading> readings = profiler.readings();
    if (is_cold && !readings.empty()) readings.erase(readings.begin());
    return readings;
  }

  cupti::Library library_;
  Card card_;
  std::unique_ptr<cupti::Recipe> recipe_;
};

}  // namespace

cupti::Library installed_cupti() {
  return [](const char* name) {
    static void* const handle = toolkit::load_library("libcupti.so", "libnvperf_host.so");
    return dlsym(handle, name);
  };
}

std::string why_no_counters(const cupti::Failure& failure) {
  switch (failure.result) {
    case CUPTI_ERROR_INSUFFICIENT_PRIVILEGES:
      return "this machine lets only root read the GPU's counters: use sudo, start the container "
             "with --cap-add SYS_ADMIN, "
             "or see nvidia.com/ERR_NVGPUCTRPERM";
    case CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES:
    case CUPTI_ERROR_VIRTUALIZED_DEVICE_NOT_SUPPORTED:
      return "this virtual machine may not read the GPU's counters; its host can allow that";
    case CUPTI_ERROR_HARDWARE_BUSY:
    case CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED:
      return "another profiler or a monitor such as DCGM holds the GPU's counters; stop it first";
    default:
      return fmt::format("the GPU's counters cannot be read: {} gave CUPTI's error {}",
                         failure.function, static_cast<int>(failure.result));
  }
}

std::unique_ptr<Profiler> make_profiler(cupti::Library library, Card card) {
  return std::make_unique<CardProfiler>(std::move(library), std::move(card));
}

}  // namespace gpulab::cuda
