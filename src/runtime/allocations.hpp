// The memory that a program has allocated, and has freed.
#pragma once

#include <map>

#include "emulator/memory.hpp"
#include "hardware/gpu_spec.hpp"
#include "runtime/host_findings.hpp"
#include "runtime/host_process.hpp"

namespace gpulab::runtime {

enum class MemoryKind {
  device,
  variable,  // __device__ or __constant__, or from a kernel's malloc.
  managed,
  pinned,
  registered,  // The host's own pages, of which a kernel sees a copy.
};

struct Allocation {
  MemoryKind kind;
  std::string name;
  Address start;
  Index bytes;
  Site made_at;
  std::optional<Site> freed_at;
  bool may_leak = true;

  // The first copy that filled only its beginning.
  struct PartialCopy {
    Site site;
    Index bytes;
  };
  std::optional<PartialCopy> partial_copy;
  std::vector<std::byte> mirror;  // Of registered memory.

  bool is_on_device() const { return kind == MemoryKind::device || kind == MemoryKind::variable; }
  bool is_shared_with_host() const {
    return kind == MemoryKind::managed || kind == MemoryKind::pinned;
  }
  Index offset_of(Address address) const { return static_cast<Index>(address - start); }
};

class Allocations {
 public:
  // With `tracks_writes`, a read of device memory that nothing wrote can be found.
  Allocations(emulator::GlobalMemory& memory, HostProcess& host, const GpuSpec& gpu,
              Index most_shared_bytes, bool tracks_writes)
      : memory_(memory),
        host_(host),
        gpu_(gpu),
        free_shared_bytes_(most_shared_bytes),
        tracks_writes_(tracks_writes) {}

  // Throws CallFailed if the GPU has no room.
  Allocation& allocate(MemoryKind kind, std::string name, Index bytes, const Site& site);
  Allocation& register_host(Address start, std::string name, Index bytes, const Site& site);
  void release(Allocation& allocation, const Site& site);

  // The one that `address` was meant to be in, even if that is freed. Null for ordinary host
  // memory.
  Allocation* find(Address address);
  std::map<Address, Allocation>& all() { return all_; }
  Index free_device_bytes() const { return gpu_.memory_bytes - device_bytes_; }

  // The managed memory that nothing has touched yet. It is marked as unwritten, which can hold only
  // until the host goes on.
  std::vector<const Allocation*> watch_fresh_managed();

  // Around a launch, so that it works on what the host has in registered memory.
  void fetch_mirrors();
  void return_mirrors();

 private:
  emulator::GlobalMemory& memory_;
  HostProcess& host_;
  const GpuSpec& gpu_;
  Index free_shared_bytes_;  // Of pinned and managed memory.
  bool tracks_writes_;
  std::map<Address, Allocation> all_;
  std::set<Allocation*> registered_;
  std::map<Address, const Allocation*> fresh_managed_;
  Index device_bytes_ = 0;
};

// "d_in" for the line `CHECK(cudaMalloc((void**)&d_in, bytes));` and that call.
std::string name_in(std::string_view line, std::string_view call);

}  // namespace gpulab::runtime
