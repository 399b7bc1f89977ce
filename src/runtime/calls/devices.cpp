// Choosing the device, asking about it, and its settings. There is one device: the modelled GPU.
#include "core/error.hpp"
#include "runtime/calls/table.hpp"

namespace gpulab::runtime {
namespace {

void require_only_device(int device) {
  require(device == 0, cudaErrorInvalidDevice, "there is one device, and its number is 0");
}

// Bandwidth is all that a model states. These two are only one way to come to it.
int bus_bits(const GpuSpec& gpu) {
  return gpu.capability == 80 || gpu.capability == 90 ? 5120 : 256;
}
int memory_khz(const GpuSpec& gpu) {
  return static_cast<int>(gpu.peak_bandwidth_gbs * 4e6 / bus_bits(gpu));
}

cudaDeviceProp properties_of(const GpuSpec& gpu) {
  cudaDeviceProp p{};
  ("Emulated " + gpu.name).copy(p.name, sizeof p.name - 1);
  p.major = gpu.capability / 10;
  p.minor = gpu.capability % 10;
  p.multiProcessorCount = gpu.sm_count;
  p.warpSize = warp_size;
  p.maxThreadsPerBlock = max_threads_per_block;
  p.maxThreadsPerMultiProcessor = gpu.max_threads_per_sm;
  p.maxBlocksPerMultiProcessor =
      block_limits(gpu, {1, 1, 0})[static_cast<std::size_t>(Limiter::blocks)];
  std::ranges::copy(std::array{max_block.x, max_block.y, max_block.z}, p.maxThreadsDim);
  std::ranges::copy(std::array{max_grid.x, max_grid.y, max_grid.z}, p.maxGridSize);
  p.regsPerBlock = p.regsPerMultiprocessor = registers_per_sm;
  p.sharedMemPerBlock = default_shared_per_block;
  p.sharedMemPerBlockOptin = gpu.max_shared_per_block;
  p.sharedMemPerMultiprocessor = gpu.shared_per_sm;
  p.reservedSharedMemPerBlock = gpu.shared_per_sm - gpu.max_shared_per_block;
  p.totalGlobalMem = gpu.memory_bytes;
  p.totalConstMem = 64 << 10;
  p.l2CacheSize = static_cast<int>(gpu.l2_bytes);
  p.memoryBusWidth = bus_bits(gpu);
  p.memPitch = std::numeric_limits<int>::max();
  p.textureAlignment = p.surfaceAlignment = 512;
  p.texturePitchAlignment = 32;
  p.maxTexture1D = p.maxTexture2D[0] = 1 << 17;
  p.maxTexture2D[1] = 1 << 16;
  std::ranges::fill(p.maxTexture3D, 1 << 14);
  p.asyncEngineCount = 3;
  p.canMapHostMemory = p.concurrentKernels = p.unifiedAddressing = p.managedMemory =
      p.concurrentManagedAccess = 1;
  p.streamPrioritiesSupported = p.globalL1CacheSupported = p.localL1CacheSupported =
      p.cooperativeLaunch = 1;
  p.computePreemptionSupported = p.canUseHostPointerForRegisteredMem = p.hostRegisterSupported =
      p.memoryPoolsSupported = 1;
#if CUDART_VERSION < 13000
  p.clockRate = static_cast<int>(gpu.clock_ghz * 1e6);
  p.memoryClockRate = memory_khz(gpu);
  p.deviceOverlap = 1;
#endif
  return p;
}

std::map<int, Index> attributes_of(const GpuSpec& gpu) {
  const cudaDeviceProp p = properties_of(gpu);
  return {
      {cudaDevAttrMaxThreadsPerBlock, p.maxThreadsPerBlock},
      {cudaDevAttrMaxBlockDimX, max_block.x},
      {cudaDevAttrMaxBlockDimY, max_block.y},
      {cudaDevAttrMaxBlockDimZ, max_block.z},
      {cudaDevAttrMaxGridDimX, max_grid.x},
      {cudaDevAttrMaxGridDimY, max_grid.y},
      {cudaDevAttrMaxGridDimZ, max_grid.z},
      {cudaDevAttrMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, p.sharedMemPerBlockOptin},
      {cudaDevAttrMaxSharedMemoryPerMultiprocessor, p.sharedMemPerMultiprocessor},
      {cudaDevAttrReservedSharedMemoryPerBlock, p.reservedSharedMemPerBlock},
      {cudaDevAttrTotalConstantMemory, p.totalConstMem},
      {cudaDevAttrWarpSize, p.warpSize},
      {cudaDevAttrMaxPitch, p.memPitch},
      {cudaDevAttrMaxRegistersPerBlock, p.regsPerBlock},
      {cudaDevAttrMaxRegistersPerMultiprocessor, p.regsPerMultiprocessor},
      {cudaDevAttrClockRate, std::llround(gpu.clock_ghz * 1e6)},
      {cudaDevAttrMemoryClockRate, memory_khz(gpu)},
      {cudaDevAttrGlobalMemoryBusWidth, p.memoryBusWidth},
      {cudaDevAttrL2CacheSize, p.l2CacheSize},
      {cudaDevAttrTextureAlignment, p.textureAlignment},
      {cudaDevAttrTexturePitchAlignment, p.texturePitchAlignment},
      {cudaDevAttrMultiProcessorCount, p.multiProcessorCount},
      {cudaDevAttrMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
      {cudaDevAttrMaxBlocksPerMultiprocessor, p.maxBlocksPerMultiProcessor},
      {cudaDevAttrComputeCapabilityMajor, p.major},
      {cudaDevAttrComputeCapabilityMinor, p.minor},
      {cudaDevAttrAsyncEngineCount, p.asyncEngineCount},
      {cudaDevAttrGpuOverlap, 1},
      {cudaDevAttrCanMapHostMemory, 1},
      {cudaDevAttrConcurrentKernels, 1},
      {cudaDevAttrUnifiedAddressing, 1},
      {cudaDevAttrManagedMemory, 1},
      {cudaDevAttrConcurrentManagedAccess, 1},
      {cudaDevAttrStreamPrioritiesSupported, 1},
      {cudaDevAttrCooperativeLaunch, 1},
      {cudaDevAttrComputePreemptionSupported, 1},
      {cudaDevAttrHostRegisterSupported, 1},
      {cudaDevAttrCanUseHostPointerForRegisteredMem, 1},
      {cudaDevAttrMemoryPoolsSupported, 1},
      {cudaDevAttrKernelExecTimeout, 0},
      {cudaDevAttrIntegrated, 0},
      {cudaDevAttrComputeMode, 0},
      {cudaDevAttrEccEnabled, 0},
      {cudaDevAttrTccDriver, 0},
      {cudaDevAttrPciBusId, 0},
      {cudaDevAttrPciDeviceId, 0},
      {cudaDevAttrPciDomainId, 0},
      {cudaDevAttrIsMultiGpuBoard, 0},
      {cudaDevAttrPageableMemoryAccess, 0},
      {cudaDevAttrPageableMemoryAccessUsesHostPageTables, 0},
      {cudaDevAttrDirectManagedMemAccessFromHost, 0},
      {cudaDevAttrHostNativeAtomicSupported, 0},
      {cudaDevAttrClusterLaunch, 0},
  };
}

void get_attribute(Runtime& runtime, Pointer<int> value, int attribute, int device) {
  require_only_device(device);
  const auto attributes = attributes_of(runtime.settings.gpu);
  if (!attributes.contains(attribute)) {
    const Site& site = runtime.call.site;
    throw MachineError("{}:{} asks for the device's attribute {}, which the emulator does not know",
                       site.file, site.line, attribute);
  }
  value.set(runtime, static_cast<int>(attributes.at(attribute)));
}

void reset(Runtime& runtime) {
  runtime.schedule.host().wait_for(runtime.schedule.whole_device());
  runtime.flush_output();
  for (auto& [start, allocation] : runtime.allocations.all()) {
    if (allocation.may_leak && !allocation.freed_at) runtime.release(allocation);
  }
}

}  // namespace

void add_device_calls(CallTable& table) {
  table.add("cudaGetDeviceCount",
            [](Runtime& runtime, Pointer<int> count) { count.set(runtime, 1); });
  table.add("cudaGetDevice cudaChooseDevice cudaDeviceGetCacheConfig cudaDeviceCanAccessPeer",
            [](Runtime& runtime, Pointer<int> answer) { answer.set(runtime, 0); });
  table.add("cudaSetDevice cudaInitDevice",
            [](Runtime&, int device) { require_only_device(device); });
  table.add("cudaGetDeviceProperties",
            [](Runtime& runtime, Pointer<cudaDeviceProp> properties, int device) {
              require_only_device(device);
              properties.set(runtime, properties_of(runtime.settings.gpu));
            });
  table.add("cudaDeviceGetAttribute", get_attribute);
  table.add("cudaDriverGetVersion cudaRuntimeGetVersion",
            [](Runtime& runtime, Pointer<int> version) { version.set(runtime, CUDART_VERSION); });
  // Old tutorials use the names with Thread, which CUDA 12 still has.
  table.add("cudaDeviceSynchronize cudaThreadSynchronize", [](Runtime& runtime) {
    runtime.require_no_capture();
    runtime.wait_for_device();
  });
  table.add("cudaDeviceReset cudaThreadExit", reset);
  table.add("cudaDeviceSetLimit", [](Runtime& runtime, cudaLimit limit, std::size_t value) {
    runtime.limits[limit] = value;
  });
  table.add("cudaDeviceGetLimit",
            [](Runtime& runtime, Pointer<std::size_t> value, cudaLimit limit) {
              value.set(runtime, runtime.limits[limit]);
            });
  table.add("cudaDeviceGetSharedMemConfig", [](Runtime& runtime, Pointer<int> banks) {
    banks.set(runtime, cudaSharedMemBankSizeFourByte);
  });
  // Hints, which a GPU is free to ignore too.
  table.add(
      "cudaSetDeviceFlags cudaDeviceSetCacheConfig cudaDeviceSetSharedMemConfig cudaProfilerStart "
      "cudaProfilerStop",
      [](Runtime&) {});
}

}  // namespace gpulab::runtime
