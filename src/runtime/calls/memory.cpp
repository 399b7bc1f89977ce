// Allocating and freeing.
#include <fmt/format.h>

#include "runtime/calls/table.hpp"

namespace gpulab::runtime {
namespace {

constexpr Index pitch_alignment = 512;

Address allocate(Runtime& runtime, MemoryKind kind, Index bytes) {
  if (bytes == 0) return 0;
  const Call& call = runtime.call;
  return runtime.allocations
      .allocate(kind, name_in(runtime.sources.text_at(call.site), call.name), bytes, call.site)
      .start;
}

template <MemoryKind Kind>
void allocate_now(Runtime& runtime, Pointer<Address> pointer, Index bytes) {
  runtime.require_no_capture();
  pointer.set(runtime, 0);
  pointer.set(runtime, allocate(runtime, Kind, bytes));
}

Allocation& allocation_to_free(Runtime& runtime, Address start,
                               std::initializer_list<MemoryKind> kinds) {
  Allocation* const allocation = runtime.holder_of(start, 0, "frees");
  require(allocation != nullptr, cudaErrorInvalidValue,
          "that pointer is not from CUDA; release memory from malloc or new with free or delete");
  require(std::ranges::count(kinds, allocation->kind) > 0, cudaErrorInvalidValue,
          "release pinned memory with cudaFreeHost, and device or managed memory with cudaFree");
  require(allocation->start == start, cudaErrorInvalidValue,
          "the pointer has moved from the start of " + allocation->name);
  return *allocation;
}

template <MemoryKind... Kinds>
void free_now(Runtime& runtime, Address start) {
  if (start == 0) return;
  runtime.require_no_capture();
  Allocation& allocation = allocation_to_free(runtime, start, {Kinds...});
  runtime.wait_for_device();
  runtime.release(allocation);
}

void free_in_stream(Runtime& runtime, Address start, Address handle) {
  if (start == 0) return;
  Stream& stream = runtime.stream(handle);
  Allocation& allocation = allocation_to_free(runtime, start, {MemoryKind::device});
  // A graph uses the same address each time that it is launched.
  allocation.may_leak = false;
  if (stream.capture) return;
  runtime.submit(stream, [&](Stream&) {
    return Effect{.by = "cudaFreeAsync",
                  .uses = {{&allocation,
                            Footprint::of(emulator::AccessKind::store, {{0, allocation.bytes}})}}};
  });
  runtime.release(allocation);
}

void register_host(Runtime& runtime, Address start, Index bytes) {
  require(start != 0 && bytes > 0, cudaErrorInvalidValue, "there is nothing to register");
  require(runtime.allocations.find(start) == nullptr, cudaErrorHostMemoryAlreadyRegistered,
          "it is pinned already");
  const Call& call = runtime.call;
  runtime.allocations.register_host(start, name_in(runtime.sources.text_at(call.site), call.name),
                                    bytes, call.site);
}

void get_pointer_attributes(Runtime& runtime, Pointer<cudaPointerAttributes> answer,
                            Address address) {
  const Allocation* const allocation = runtime.allocations.find(address);
  void* const pointer = reinterpret_cast<void*>(address);
  if (allocation == nullptr || allocation->freed_at)
    return answer.set(runtime, {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, pointer});
  if (allocation->is_on_device())
    return answer.set(runtime, {cudaMemoryTypeDevice, 0, pointer, nullptr});
  answer.set(runtime,
             {allocation->kind == MemoryKind::managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost,
              0, pointer, pointer});
}

void require_managed(Runtime& runtime, Address start, Index bytes) {
  const Allocation* const allocation = runtime.holder_of(start, bytes, "names");
  require(allocation != nullptr && allocation->kind == MemoryKind::managed, cudaErrorInvalidValue,
          "that memory is not from cudaMallocManaged");
}

}  // namespace

void add_memory_calls(CallTable& table) {
  table.add("cudaMalloc", allocate_now<MemoryKind::device>);
  table.add("cudaMallocManaged", allocate_now<MemoryKind::managed>);
  table.add("cudaMallocHost cudaHostAlloc", allocate_now<MemoryKind::pinned>);
  table.add("cudaMallocPitch", [](Runtime& runtime, Pointer<Address> pointer, Pointer<Index> pitch,
                                  Index width, Index height) {
    pitch.set(runtime, round_up(width, pitch_alignment));
    allocate_now<MemoryKind::device>(runtime, pointer, round_up(width, pitch_alignment) * height);
  });
  table.add(
      "cudaMalloc3D", [](Runtime& runtime, Pointer<cudaPitchedPtr> pointer, cudaExtent extent) {
        const std::size_t pitch = round_up(extent.width, pitch_alignment);
        const Address start =
            allocate(runtime, MemoryKind::device, pitch * extent.height * extent.depth);
        pointer.set(runtime, {reinterpret_cast<void*>(start), pitch, extent.width, extent.height});
      });
  table.add("cudaMallocAsync",
            [](Runtime& runtime, Pointer<Address> pointer, Index bytes, Address stream) {
              runtime.stream(stream);
              pointer.set(runtime, allocate(runtime, MemoryKind::device, bytes));
            });
  table.add("cudaFree", free_now<MemoryKind::device, MemoryKind::managed>);
  table.add("cudaFreeHost", free_now<MemoryKind::pinned>);
  table.add("cudaFreeAsync", free_in_stream);

  table.add("cudaHostRegister", register_host);
  table.add("cudaHostUnregister", [](Runtime& runtime, Address start) {
    const Allocation* const allocation = runtime.allocations.find(start);
    require(allocation != nullptr && allocation->kind == MemoryKind::registered,
            cudaErrorHostMemoryNotRegistered, "that memory is not registered");
    free_now<MemoryKind::registered>(runtime, start);
  });
  table.add("cudaHostGetDevicePointer",
            [](Runtime& runtime, Pointer<Address> pointer, Address of_host) {
              const Allocation* const allocation = runtime.holder_of(of_host, 0, "maps");
              require(allocation != nullptr && !allocation->is_on_device(), cudaErrorInvalidValue,
                      "that memory is not pinned");
              pointer.set(runtime, of_host);
            });
  table.add("cudaPointerGetAttributes", get_pointer_attributes);
  table.add("cudaMemGetInfo", [](Runtime& runtime, Pointer<Index> free, Pointer<Index> total) {
    free.set_if_given(runtime, runtime.allocations.free_device_bytes());
    total.set_if_given(runtime, runtime.settings.gpu.memory_bytes);
  });

  // Hints about where memory should be kept. They change no result, and the estimate ignores them.
  table.add("cudaMemPrefetchAsync cudaMemAdvise", require_managed);
  table.add("cudaStreamAttachMemAsync",
            [](Runtime& runtime, Address /*stream*/, Address start, Index bytes) {
              require_managed(runtime, start, bytes);
            });
  table.add("cudaDeviceGetDefaultMemPool cudaDeviceGetMemPool",
            [](Runtime& runtime, Pointer<Address> pool) { pool.set(runtime, 1); });
  table.add("cudaMemPoolSetAttribute cudaMemPoolTrimTo", [](Runtime&) {});
}

}  // namespace gpulab::runtime
