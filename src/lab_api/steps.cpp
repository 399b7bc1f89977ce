#include "lab_api/steps.hpp"

#include "core/error.hpp"

namespace gpulab {
namespace {

// The first `size` bytes of a little-endian integer are that integer, narrowed.
template <class T>
std::vector<std::byte> bytes_of(T value, std::size_t size = sizeof(T)) {
  const auto bytes = std::as_bytes(std::span(&value, 1)).first(size);
  return {bytes.begin(), bytes.end()};
}

const ptx::Variable& next_parameter(const LaunchStep& launch) {
  return launch.shape.kernel.function().parameters[launch.arguments.size()];
}

PackedArguments pack(const std::vector<Argument>& arguments) {
  PackedArguments packed;
  for (const Argument& argument : arguments) {
    const auto* buffer = std::get_if<const BufferSpec*>(&argument);
    packed.push_back(buffer ? bytes_of((*buffer)->address) : std::get<1>(argument));
  }
  return packed;
}

}  // namespace

void call_on(Device& device, const HostCode& code) {
  HostRunner* const runtime = device.host_runner();
  if (runtime == nullptr) throw MachineError("its host code calls CUDA, which this device lacks");
  runtime->call(code);
}

void replay(const std::vector<Step>& steps, Device& device) {
  for (const Step& step : steps) {
    if (const auto* launch = std::get_if<LaunchStep>(&step)) {
      device.launch(launch->shape, pack(launch->arguments));
    } else if (const auto* fill = std::get_if<FillStep>(&step)) {
      device.fill(fill->buffer->address, fill->buffer->layout.bytes() / 4, fill->word);
    } else if (const auto* constant = std::get_if<ConstantStep>(&step)) {
      device.set_variable(constant->kernel, constant->variable, constant->from->address,
                          constant->from->layout.bytes());
    } else {
      call_on(device, std::get<HostCode>(step));
    }
  }
}

Argument number_argument(const LaunchStep& launch, Index value) {
  if (launch.shape.kernel.is_opencl()) return bytes_of(value);
  const ptx::Variable& parameter = next_parameter(launch);
  if (ptx::is_float(parameter.type)) return number_argument(launch, static_cast<double>(value));
  const Index bits = 8 * parameter.bytes();
  if (bits < 64 && std::abs(value) >= Index{1} << (bits - 1)) {
    throw UsageError("{} does not fit the kernel's {}-bit parameter", value, bits);
  }
  return bytes_of(value, parameter.bytes());
}

Argument number_argument(const LaunchStep& launch, double value) {
  const bool is_float =
      launch.shape.kernel.is_opencl() || next_parameter(launch).bytes() == sizeof(float);
  return is_float ? bytes_of(static_cast<float>(value)) : bytes_of(value);
}

}  // namespace gpulab
