// Stands in for the rest of this folder where the build finds no OpenCL headers.
#include "core/error.hpp"
#include "device/opencl/opencl.hpp"

namespace gpulab::opencl {

std::vector<DeviceInfo> discover() {
  throw MachineError(
      "gpulab was built without OpenCL; install opencl-clhpp-headers and build again");
}

std::unique_ptr<Device> open_device(int /*ordinal*/) {
  discover();
  return nullptr;
}

}  // namespace gpulab::opencl
