#include "device/opencl/platforms.hpp"

#include <dlfcn.h>

#include "device/opencl/opencl.hpp"

namespace gpulab::opencl {
namespace {

bool is_gpu(const cl::Device& device) {
  return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

}  // namespace

void* look_up(const char* name) {
  static void* const library = dlopen("libOpenCL.so.1", RTLD_NOW);
  if (library == nullptr) throw MachineError("libOpenCL.so.1 was not found; {}", how_to_install);
  return dlsym(library, name);
}

std::vector<cl::Device> all_devices() {
  // With no platform the bindings would only throw a number.
  cl_uint platform_count = 0;
  clGetPlatformIDs(0, nullptr, &platform_count);
  std::vector<cl::Platform> platforms;
  if (platform_count > 0) cl::Platform::get(&platforms);

  std::vector<cl::Device> devices;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> own;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &own);
    devices.insert(devices.end(), own.begin(), own.end());
  }
  if (devices.empty()) {
    throw MachineError(
        "no OpenCL platform offers a device; {}. If NVIDIA's driver is there but not listed, set "
        "OCL_ICD_VENDORS=libnvidia-opencl.so.1",
        how_to_install);
  }
  std::ranges::stable_partition(devices, is_gpu);
  return devices;
}

DeviceInfo info_of(const cl::Device& device) {
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  return {.kind = DeviceKind::opencl,
          .gpu = {.name = device.getInfo<CL_DEVICE_NAME>(),
                  .sm_count = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
                  .memory_bytes = static_cast<Index>(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()),
                  .clock_ghz = device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>() / 1e3},
          .driver = device.getInfo<CL_DRIVER_VERSION>(),
          .toolkit = platform.getInfo<CL_PLATFORM_NAME>(),
          .is_gpu = is_gpu(device)};
}

std::vector<DeviceInfo> discover() {
  return checked([] {
    std::vector<DeviceInfo> infos;
    for (const cl::Device& device : all_devices()) infos.push_back(info_of(device));
    return infos;
  });
}

}  // namespace gpulab::opencl
