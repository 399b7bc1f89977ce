#include "device/cuda/discovery.hpp"

#include <dlfcn.h>

#include <array>

#include "compiler/nvrtc.hpp"
#include "core/error.hpp"
#include "device/cuda/runtime.hpp"

namespace gpulab::cuda {
namespace {

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

double attribute(cudaDeviceAttr which, int ordinal) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, ordinal));
  return value;
}

// A GeForce card boosts well beyond the clock that CUDA reports. The driver's NVML knows how far.
double highest_clock_ghz(int ordinal) {
  static void* const nvml = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  const auto call = [](const char* name, auto... arguments) {
    const auto function = reinterpret_cast<int (*)(decltype(arguments)...)>(
        nvml != nullptr ? dlsym(nvml, name) : nullptr);
    return function != nullptr && function(arguments...) == 0;
  };
  std::array<char, 32> bus_id{};
  check(cudaDeviceGetPCIBusId(bus_id.data(), bus_id.size(), ordinal));
  constexpr int sm_clock = 1;
  void* card = nullptr;
  unsigned megahertz = 0;
  if (call("nvmlInit_v2") && call("nvmlDeviceGetHandleByPciBusId_v2", bus_id.data(), &card))
    call("nvmlDeviceGetMaxClockInfo", card, sm_clock, &megahertz);
  return std::max(megahertz / 1e3, attribute(cudaDevAttrClockRate, ordinal) / 1e6);
}

// A Jetson reports the GPU's clock as that of its memory. Orin has LPDDR5, and later boards
// LPDDR5X.
double transfers_per_second(const cudaDeviceProp& card, int ordinal) {
  if (card.integrated != 0) return card.major <= 8 ? 6.4e9 : 8.533e9;
  return 2e3 * attribute(cudaDevAttrMemoryClockRate, ordinal);
}

GpuSpec read_spec(int ordinal) {
  cudaDeviceProp card{};
  check(cudaGetDeviceProperties(&card, ordinal));
  return {.name = card.name,
          .capability = card.major * 10 + card.minor,
          .sm_count = card.multiProcessorCount,
          .max_threads_per_sm = card.maxThreadsPerMultiProcessor,
          .shared_per_sm = static_cast<Index>(card.sharedMemPerMultiprocessor),
          .max_shared_per_block = static_cast<Index>(card.sharedMemPerBlockOptin),
          .l2_bytes = card.l2CacheSize,
          .memory_bytes = static_cast<Index>(card.totalGlobalMem),
          .clock_ghz = highest_clock_ghz(ordinal),
          .peak_bandwidth_gbs = transfers_per_second(card, ordinal) * card.memoryBusWidth / 8 / 1e9,
          .has_watchdog = attribute(cudaDevAttrKernelExecTimeout, ordinal) != 0,
          .migrates_pages = card.concurrentManagedAccess != 0};
}

}  // namespace

std::vector<DeviceInfo> discover() {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) throw MachineError("no NVIDIA driver is installed");

  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorInsufficientDriver) {
    throw MachineError(
        "the NVIDIA driver supports CUDA {0}, but gpulab was built with CUDA {1}; update the "
        "driver, or build with a CUDA {2} toolkit",
        version_text(driver), version_text(CUDART_VERSION), driver / 1000);
  }
  if (status != cudaSuccess) {
    throw MachineError("the NVIDIA driver offers no GPU ({})", cudaGetErrorString(status));
  }

  std::vector<DeviceInfo> devices(count);
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    devices[ordinal] = {DeviceKind::cuda, read_spec(ordinal), version_text(driver),
                        nvrtc::version()};
  }
  return devices;
}

}  // namespace gpulab::cuda
