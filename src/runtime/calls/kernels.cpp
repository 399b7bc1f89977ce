// Registering, launching and asking about kernels.
#include "runtime/calls/queueing.hpp"
#include "runtime/launching.hpp"

namespace gpulab::runtime {
namespace {

Dim3 from_cuda(dim3 shape) { return {shape.x, shape.y, shape.z}; }

template <bool IsCooperative>
void launch_kernel(Runtime& runtime, Address stub, dim3 grid, dim3 block, Address arguments,
                   std::size_t shared_bytes, Address stream) {
  launch_as(runtime, stub, {grid, block, shared_bytes, stream}, arguments, IsCooperative);
}

void launch_with_attributes(Runtime& runtime, Pointer<cudaLaunchConfig_t> pointer, Address stub,
                            Address arguments) {
  const cudaLaunchConfig_t config = pointer.get(runtime);
  bool is_cooperative = false;
  for (unsigned k = 0; k < config.numAttrs; ++k) {
    const auto attribute =
        Pointer<cudaLaunchAttribute>{reinterpret_cast<Address>(config.attrs + k)}.get(runtime);
    if (attribute.id == cudaLaunchAttributeCooperative)
      is_cooperative = attribute.val.cooperative != 0;
    if (attribute.id == cudaLaunchAttributeClusterDimension) {
      throw MachineError(
          "{}:{} launches clusters, which the emulator does not know; a real GPU can run it",
          runtime.call.site.file, runtime.call.site.line);
    }
  }
  launch_as(runtime, stub,
            {config.gridDim, config.blockDim, config.dynamicSmemBytes,
             reinterpret_cast<Address>(config.stream)},
            arguments, is_cooperative);
}

void pop_configuration(Runtime& runtime, Pointer<dim3> grid, Pointer<dim3> block,
                       Pointer<std::size_t> shared_bytes, Pointer<Address> stream) {
  HostThread& thread = *runtime.call.thread;
  require(!thread.configurations.empty(), cudaErrorMissingConfiguration,
          "a kernel was called without <<< >>>");
  const Configuration top = thread.configurations.back();
  thread.configurations.pop_back();
  thread.launch_site = top.site;
  grid.set(runtime, top.grid);
  block.set(runtime, top.block);
  shared_bytes.set(runtime, top.shared_bytes);
  stream.set(runtime, top.stream);
}

void get_attributes(Runtime& runtime, Pointer<cudaFuncAttributes> answer, Address stub) {
  const Function& function = runtime.modules.function(stub);
  const Resources& resources = function.kernel.resources();
  const GpuSpec& gpu = runtime.settings.gpu;
  const auto& tuning = function.kernel.function().tuning;
  Index threads = tuning.contains("maxntid") ? tuning.at("maxntid").count() : max_threads_per_block;
  while (threads > warp_size &&
         calculate_occupancy(gpu, {threads, resources.registers, 0}).blocks_per_sm == 0)
    threads -= warp_size;

  cudaFuncAttributes attributes{};
  attributes.sharedSizeBytes = resources.shared_bytes;
  attributes.localSizeBytes = resources.stack_bytes;
  attributes.maxThreadsPerBlock = static_cast<int>(threads);
  attributes.numRegs = resources.registers;
  attributes.ptxVersion = function.kernel.program->module.capability;
  attributes.binaryVersion = gpu.capability;
  attributes.maxDynamicSharedSizeBytes = static_cast<int>(function.dynamic_shared_limit());
  attributes.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
  answer.set(runtime, attributes);
}

// The other attributes are hints.
void set_attribute(Runtime& runtime, Address stub, cudaFuncAttribute attribute, int value) {
  Function& function = runtime.modules.function(stub);
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
  require(
      value + function.kernel.resources().shared_bytes <= runtime.settings.gpu.max_shared_per_block,
      cudaErrorInvalidValue, "that is more shared memory than a block can have on this GPU");
  function.max_dynamic_shared_bytes = value;
}

void get_resident_blocks(Runtime& runtime, Pointer<int> blocks, Address stub, int threads,
                         Index shared_bytes) {
  const Function& function = runtime.modules.function(stub);
  require(threads > 0, cudaErrorInvalidValue, "a block has no threads");
  const LaunchShape shape{function.kernel, 1, threads, shared_bytes};
  const bool fits =
      threads <= max_threads_per_block && shared_bytes <= function.dynamic_shared_limit();
  blocks.set(runtime,
             fits ? calculate_occupancy(runtime.settings.gpu, shape.needs()).blocks_per_sm : 0);
}

}  // namespace

void launch_as(Runtime& runtime, Address stub, const Configuration& configuration,
               Address arguments, bool is_cooperative) {
  if (const auto site = std::exchange(runtime.call.thread->launch_site, {}))
    runtime.call.site = *site;
  const Function& function = runtime.modules.function(stub);
  runtime.call.name = "the launch of " + short_name(function.kernel.name);
  KernelLaunch request{
      {function.kernel, from_cuda(configuration.grid), from_cuda(configuration.block),
       static_cast<Index>(configuration.shared_bytes)},
      {},
      is_cooperative};
  for (const ptx::Variable& parameter : function.kernel.function().parameters) {
    const Address value =
        Pointer<Address>{arguments + sizeof(Address) * request.arguments.size()}.get(runtime);
    require(runtime.host.read(value, request.arguments.emplace_back(parameter.bytes())),
            cudaErrorInvalidValue, "each entry of its list must be the address of an argument");
  }
  launch(runtime, function, request, runtime.stream(configuration.stream));
}

void add_kernel_calls(CallTable& table) {
  table.add("__cudaRegisterFatBinary",
            [](Runtime& runtime, Address wrapper) { return runtime.modules.add(wrapper); });
  table.add("__cudaRegisterFatBinaryEnd __cudaUnregisterFatBinary", [](Runtime&) {});
  table.add("__cudaRegisterFunction __cudaRegisterVar",
            [](Runtime& runtime, Address module, Address of_host, Address /*of_device*/,
               Address name) { runtime.modules.add_symbol(module, of_host, name); });
  table.add("__cudaRegisterManagedVar",
            [](Runtime& runtime, Address module, Address pointer, Address /*of_device*/,
               Address name) { runtime.modules.add_managed(module, pointer, name); });
  table.add("__cudaInitModule", [](Runtime& runtime, Address module) {
    return runtime.modules.load(module) != nullptr;
  });
  table.add("__cudaGetKernel", [](Runtime& runtime, Pointer<Address> kernel, Address stub) {
    kernel.set(runtime, stub);
  });
  table.add("__cudaPushCallConfiguration",
            [](Runtime& runtime, dim3 grid, dim3 block, std::size_t shared_bytes, Address stream) {
              runtime.call.thread->configurations.push_back(
                  {grid, block, shared_bytes, stream, runtime.call.site});
            });
  table.add("__cudaPopCallConfiguration", pop_configuration);

  table.add("__cudaLaunchKernel cudaLaunchKernel", launch_kernel<false>);
  table.add("cudaLaunchCooperativeKernel", launch_kernel<true>);
  table.add("cudaLaunchKernelExC", launch_with_attributes);
  table.add("cudaFuncGetAttributes", get_attributes);
  table.add("cudaFuncSetAttribute", set_attribute);
  table.add("cudaFuncSetCacheConfig cudaFuncSetSharedMemConfig",
            [](Runtime& runtime, Address stub) { runtime.modules.function(stub); });
  table.add(
      "cudaOccupancyMaxActiveBlocksPerMultiprocessor "
      "cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags",
      get_resident_blocks);
}

}  // namespace gpulab::runtime
