#include "runtime/kernel_platform.hpp"

#include "compiler/signature.hpp"
#include "core/text.hpp"
#include "os/interrupt.hpp"
#include "runtime/runtime.hpp"

namespace gpulab::runtime {

using emulator::Caller;
using emulator::u64;

void KernelPlatform::begin(const KernelLaunch& launch, const Site& site) {
  launch_ = &launch;
  site_ = site;
  children_.begin(launch);
}

KernelPlatform::Aftermath KernelPlatform::end() {
  aftermath_.children = children_.end();
  return std::exchange(aftermath_, {});
}

emulator::DeviceFunction KernelPlatform::function_named(const std::string& name) {
  const auto free_first = [this](const Caller& caller) -> u64 {
    release(caller, caller.argument<Address>(0));
    return cudaSuccess;
  };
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
      {"GetErrorString", [this](const Caller& caller) {
         const std::string_view text = cudaGetErrorString(caller.argument<cudaError_t>(0));
         emulator::GlobalMemory& memory = runtime_.machine.memory();
         const Address copy =
             memory.allocate("the error's text", ptx::Space::global, std::ssize(text) + 1, 1);
         memory.write(copy, std::as_bytes(std::span(text)));
         return copy;
       }}};
  const auto found = functions.find(runtime_function_name(name));
  return found == functions.end() ? children_.function_named(name) : found->second;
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
