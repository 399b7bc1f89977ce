#include "device/emulated/child_launches.hpp"

#include <utility>

#include "compiler/signature.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace gpulab {
namespace {

using emulator::Caller;
using emulator::u64;

constexpr Address tail_launch_stream = 3;
constexpr Index most_argument_bytes = 4096;

Dim3 shape_of(uint3 shape) { return {shape.x, shape.y, shape.z}; }

}  // namespace

std::string runtime_function_name(const std::string& symbol) {
  return replace_all(replace_all(symbol, "__cudaCDP2", ""), "_ptsz", "");
}

std::vector<KernelLaunch> ChildLaunches::end() {
  std::ranges::move(std::exchange(tail_launches_, {}), std::back_inserter(children_));
  return std::exchange(children_, {});
}

emulator::DeviceFunction ChildLaunches::function_named(const std::string& name) {
  const auto succeed = [](const Caller& /*caller*/) -> u64 { return cudaSuccess; };
  const auto create = [](const Caller& caller) -> u64 {
    caller.store<Address>(caller.argument<Address>(0), 1 << 12);
    return cudaSuccess;
  };
  // The launches run one after the other, so their streams and events have nothing to do.
  const std::map<std::string, emulator::DeviceFunction> functions{
      {"GetParameterBufferV2", [this](const Caller& caller) { return prepare(caller); }},
      {"LaunchDeviceV2", [this](const Caller& caller) -> u64 { return launch(caller); }},
      {"GetLastError",
       [this](const Caller& /*caller*/) -> u64 { return std::exchange(last_error_, cudaSuccess); }},
      {"PeekAtLastError", [this](const Caller& /*caller*/) -> u64 { return last_error_; }},
      {"StreamCreateWithFlags", create},
      {"EventCreateWithFlags", create},
      {"StreamDestroy", succeed},
      {"EventDestroy", succeed},
      {"EventRecord", succeed},
      {"StreamWaitEvent", succeed}};
  const auto found = functions.find(runtime_function_name(name));
  return found == functions.end() ? nullptr : found->second;
}

Address ChildLaunches::prepare(const Caller& caller) {
  const auto& program = parent_->shape.kernel.program;
  const u64 index =
      caller.argument<Address>(0) - emulator::window_middle(emulator::function_window);
  if (index >= program->module.functions.size() || !program->module.functions[index].is_kernel) {
    caller.warp().halt(FindingKind::out_of_bounds,
                       "launches through a pointer that holds no kernel");
  }
  const ptx::Function& kernel = program->module.functions[index];
  const Address buffer = caller.warp().launch().memory.allocate("arguments", ptx::Space::param,
                                                                most_argument_bytes, 1);
  prepared_[buffer] = {{program, source_name(kernel), kernel.name},
                       shape_of(caller.argument<uint3>(1)),
                       shape_of(caller.argument<uint3>(2)),
                       caller.argument<unsigned>(3)};
  return buffer;
}

cudaError_t ChildLaunches::launch(const Caller& caller) {
  const auto arguments = caller.argument<Address>(0);
  KernelLaunch child{.shape = prepared_.at(arguments), .generation = parent_->generation + 1};
  emulator::GlobalMemory& memory = caller.warp().launch().memory;
  for (Index offset = 0;
       const ptx::Variable& parameter : child.shape.kernel.function().parameters) {
    offset = round_up(offset, parameter.alignment);
    memory.read(arguments + offset, child.arguments.emplace_back(parameter.bytes()));
    offset += parameter.bytes();
  }
  memory.release(arguments);
  prepared_.erase(arguments);
  try {
    require_launchable(gpu_, child.shape);
  } catch (const UsageError&) {
    return last_error_ = cudaErrorInvalidConfiguration;
  }
  (caller.argument<Address>(1) == tail_launch_stream ? tail_launches_ : children_)
      .push_back(std::move(child));
  return cudaSuccess;
}

}  // namespace gpulab
