#include "runtime/kernel_platform.hpp"

#include "compiler/signature.hpp"
#include "core/text.hpp"
#include "os/interrupt.hpp"
#include "runtime/runtime.hpp"

namespace gpulab::runtime {
namespace {

using emulator::Caller;
using emulator::u64;

constexpr Address tail_launch_stream = 3;
constexpr Index most_argument_bytes = 4096;

Dim3 shape_of(uint3 shape) { return {shape.x, shape.y, shape.z}; }

}  // namespace

void KernelPlatform::begin(const KernelLaunch& launch, const Site& site) {
  launch_ = &launch;
  site_ = site;
}

KernelPlatform::Aftermath KernelPlatform::end() { return std::exchange(aftermath_, {}); }

emulator::DeviceFunction KernelPlatform::function_named(const std::string& name) {
  const auto succeed = [](const Caller& /*caller*/) -> u64 { return cudaSuccess; };
  const auto create = [](const Caller& caller) -> u64 {
    caller.store<Address>(caller.argument<Address>(0), 1 << 12);
    return cudaSuccess;
  };
  const auto free_first = [this](const Caller& caller) -> u64 {
    release(caller, caller.argument<Address>(0));
    return cudaSuccess;
  };
  // Launches from a kernel run one after the other, so their streams and events have nothing to do.
  const std::map<std::string, emulator::DeviceFunction> functions{
      {"malloc",
       [this](const Caller& caller) { return allocate(caller, caller.argument<Index>(0)); }},
      {"free", free_first},
      {"Malloc",
       [this](const Caller& caller) -> u64 {
         const Address start = allocate(caller, caller.argument<Index>(1));
         caller.store(caller.argument<Address>(0), start);
         return start == 0 ? cudaErrorMemoryAllocation : cudaSuccess;
       }},
      {"Free", free_first},
      {"GetParameterBufferV2", [this](const Caller& caller) { return prepare_child(caller); }},
      {"LaunchDeviceV2",
       [this](const Caller& caller) -> u64 {
         return launch_child(caller.argument<Address>(0), caller.argument<Address>(1));
       }},
      {"GetLastError",
       [this](const Caller& /*caller*/) -> u64 { return std::exchange(last_error_, cudaSuccess); }},
      {"PeekAtLastError", [this](const Caller& /*caller*/) -> u64 { return last_error_; }},
      {"GetErrorString",
       [this](const Caller& caller) {
         const std::string_view text = cudaGetErrorString(caller.argument<cudaError_t>(0));
         emulator::GlobalMemory& memory = runtime_.machine.memory();
         const Address copy =
             memory.allocate("the error's text", ptx::Space::global, std::ssize(text) + 1, 1);
         memory.write(copy, std::as_bytes(std::span(text)));
         return copy;
       }},
      {"StreamCreateWithFlags", create},
      {"EventCreateWithFlags", create},
      {"StreamDestroy", succeed},
      {"EventDestroy", succeed},
      {"EventRecord", succeed},
      {"StreamWaitEvent", succeed}};
  const auto found = functions.find(replace_all(replace_all(name, "__cudaCDP2", ""), "_ptsz", ""));
  return found == functions.end() ? nullptr : found->second;
}

const emulator::Texture* KernelPlatform::texture(u64 handle) const {
  return runtime_.textures.find(handle);
}

bool KernelPlatform::explains_stray(const emulator::StrayAccess& access) {
  const std::string where = line_name(access.warp.launch().source(access.pc), site_);
  const std::string kernel = short_name(launch_->shape.kernel.name);
  const Allocation* const freed = runtime_.allocations.find(access.address);
  if (freed != nullptr && freed->freed_at) {
    aftermath_.hosts_mistake = FindingKind::use_after_free;
    runtime_.findings.report(
        FindingKind::use_after_free, site_,
        fmt::format(
            "the kernel {} {} {} at {}, but that was freed at {}. Free it only after its last use",
            kernel, verb(access.kind), freed->name, where, line_name(*freed->freed_at, site_)));
    return true;
  }
  aftermath_.has_strayed = true;
  if (!runtime_.host.value_at<char>(access.address)) return false;
  aftermath_.hosts_mistake = FindingKind::host_pointer;
  runtime_.findings.report(
      FindingKind::host_pointer, site_,
      fmt::format("the kernel {} {} the host's memory at {}, through {}. A kernel can use only "
                  "memory from cudaMalloc, cudaMallocManaged or cudaMallocHost: copy the data to "
                  "the device, and pass that pointer",
                  kernel, verb(access.kind), where, source_of(access.address)));
  throw emulator::Halt{};
}

void KernelPlatform::progressed(double share) {
  throw_if_interrupted();
  runtime_.settings.show_progress(launch_->shape.kernel.name, share);
}

Address KernelPlatform::allocate(const Caller& caller, Index bytes) {
  if (bytes <= 0 ||
      bytes > static_cast<Index>(runtime_.limits.at(cudaLimitMallocHeapSize)) - heap_bytes_)
    return 0;
  const Site& site = caller.warp().launch().source(caller.warp().pc());
  Allocation& made = runtime_.allocations.allocate(
      MemoryKind::variable, fmt::format("(allocated at line {})", site.line), bytes, site);
  made.may_leak = false;
  heap_bytes_ += heap_[made.start] = bytes;
  return made.start;
}

void KernelPlatform::release(const Caller& caller, Address start) {
  if (start == 0) return;
  const auto block = heap_.extract(start);
  if (!block)
    caller.warp().halt(FindingKind::use_after_free,
                       "frees memory that is not, or is no longer, from a kernel's malloc or new");
  heap_bytes_ -= block.mapped();
  Allocation& allocation = *runtime_.allocations.find(start);
  runtime_.release(allocation);
  allocation.freed_at = caller.warp().launch().source(caller.warp().pc());
}

Address KernelPlatform::prepare_child(const Caller& caller) {
  const auto& program = launch_->shape.kernel.program;
  const u64 index =
      caller.argument<Address>(0) - emulator::window_middle(emulator::function_window);
  if (index >= program->module.functions.size() || !program->module.functions[index].is_kernel) {
    caller.warp().halt(FindingKind::out_of_bounds,
                       "launches through a pointer that holds no kernel");
  }
  const ptx::Function& kernel = program->module.functions[index];
  const Address buffer =
      runtime_.machine.memory().allocate("arguments", ptx::Space::param, most_argument_bytes, 1);
  prepared_[buffer] = {{program, source_name(kernel), kernel.name},
                       shape_of(caller.argument<uint3>(1)),
                       shape_of(caller.argument<uint3>(2)),
                       caller.argument<unsigned>(3)};
  return buffer;
}

cudaError_t KernelPlatform::launch_child(Address arguments, Address stream) {
  KernelLaunch child{prepared_.at(arguments)};
  emulator::GlobalMemory& memory = runtime_.machine.memory();
  for (Index offset = 0;
       const ptx::Variable& parameter : child.shape.kernel.function().parameters) {
    offset = round_up(offset, parameter.alignment);
    memory.read(arguments + offset, child.arguments.emplace_back(parameter.bytes()));
    offset += parameter.bytes();
  }
  memory.release(arguments);
  prepared_.erase(arguments);
  try {
    require_launchable(runtime_.settings.gpu, child.shape);
  } catch (const UsageError&) {
    return last_error_ = cudaErrorInvalidConfiguration;
  }
  (stream == tail_launch_stream ? aftermath_.tail_launches : aftermath_.children)
      .push_back(std::move(child));
  return cudaSuccess;
}

// The argument that holds the nearest pointer below `address`.
std::string KernelPlatform::source_of(Address address) const {
  const Signature signature = signature_of(launch_->shape.kernel);
  std::string source = "a pointer that it read from memory";
  Address nearest = Address{1} << 32;
  for (std::size_t k = 0; k < launch_->arguments.size(); ++k) {
    const auto& bytes = launch_->arguments[k];
    for (std::size_t at = 0; at + sizeof(Address) <= bytes.size(); at += sizeof(Address)) {
      Address pointer = 0;
      std::memcpy(&pointer, &bytes[at], sizeof pointer);
      if (address - pointer >= nearest) continue;
      nearest = address - pointer;
      const Parameter& parameter = signature.parameters[k];
      source = fmt::format("{}its argument {}",
                           parameter.is_pointer.value_or(true) ? "" : "a pointer inside ",
                           parameter.name);
    }
  }
  return source;
}

}  // namespace gpulab::runtime
