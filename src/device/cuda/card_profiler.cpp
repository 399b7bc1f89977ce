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
    // Each pass leaves about 55 KB in L2 for every launch that there is room for, and writing that
    // back would count as the kernel's traffic. So there is little room at first.
    for (std::uint32_t room = cupti::most_launches / 64;; room *= 8) {
      cupti::RangeProfiler profiler(library_, *recipe_, current_context(), cupti::Replay::by_caller,
                                    room);
      do {
        restore();
        cache == Cache::cold ? card_.evict_l2() : commands();
        card_.wait();
        profiler.start_pass();
        commands();
        card_.wait();
      } while (!profiler.end_pass());
      std::vector<cupti::Reading> readings = profiler.readings();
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
