// The state of the CUDA runtime under one program. The calls that change it are in calls/.
#pragma once

#include "results/program_record.hpp"
#include "runtime/handles.hpp"
#include "runtime/hazards.hpp"
#include "runtime/kernel_platform.hpp"
#include "runtime/kernel_rows.hpp"
#include "runtime/modules.hpp"
#include "runtime/settings.hpp"
#include "timing/model.hpp"

namespace gpulab::runtime {

// What a piece of the GPU's work did.
struct Effect {
  std::optional<TimelineEntry> entry;
  std::string by;  // As a Use has it.
  Engine engine = Engine::none;
  std::vector<std::pair<const Allocation*, Footprint>> uses;
  bool is_seen_by_host = false;  // The host may learn of its end without a call.
};

using Work = std::function<Effect(Stream&)>;

struct Node {
  Site site;
  Work work;
  std::vector<std::size_t> after;  // The nodes of its graph that it was told to wait for.
};
using Graph = std::vector<Node>;

struct NodePlace {
  Address graph;
  std::size_t index;
};

struct Capture {
  Graph graph;
  Index origin = 0;  // The stream on which it began.
  bool is_relaxed = false;
  bool is_spoilt = false;
};

struct Event {
  bool keeps_time = true;
  std::optional<Progress> recorded;
  std::weak_ptr<Capture> capture;
};

struct CudaArray {
  Address start;
  cudaChannelFormatDesc format;
  cudaExtent extent;

  Index texel_bytes() const { return (format.x + format.y + format.z + format.w) / 8; }
};

struct BlasHandle {
  Address stream = 0;
  bool takes_device_scalars = false;
};

// What stands between <<< and >>>.
struct Configuration {
  dim3 grid, block;
  std::size_t shared_bytes;
  Address stream;
  Site site;
};

struct HostThread {
  cudaError_t last_error = cudaSuccess;
  std::vector<Configuration> configurations;
  std::optional<Site> launch_site;  // The launch itself is made from the kernel's stub.
  std::optional<Index> own_stream;
};

// The call that is being answered.
struct Call {
  std::string name;
  Site site;
  HostThread* thread = nullptr;
  bool has_stream_per_thread = false;
};

class Runtime {
 public:
  Runtime(const Settings& chosen, HostProcess& process, SourceMap& map);

  Stream& stream(Address handle);
  // Does the work now, or writes it down if the stream is being captured.
  void submit(Stream& stream, const Work& work);
  void perform(Stream& stream, const Node& node);

  // The host waits. If a kernel has faulted meanwhile, these throw its error.
  void wait_for(const Progress& progress);
  void wait_for(Stream& stream);
  void wait_for_device() { wait_for(schedule.whole_device()); }
  // Throws cudaErrorNotReady, unless that point has been reached.
  void require_reached(const Progress& progress);
  // For calls that no capture allows.
  void require_no_capture();

  // The allocation that holds all these bytes, or null if they are the host's own. Throws
  // CallFailed, with a finding, if they have been freed or run past its end.
  Allocation* holder_of(Address address, Index bytes, std::string_view does);
  void release(Allocation& allocation);

  // Shows what kernels have printed, as far as the host has waited for them.
  void flush_output();

  const Settings& settings;
  HostProcess& host;
  SourceMap& sources;
  KernelPlatform platform{*this, settings.gpu};
  emulator::Machine machine{&platform};
  timing::Model model{settings.gpu};
  HostFindings findings;
  Allocations allocations;
  Modules modules;
  Schedule schedule;
  Hazards hazards{host, findings};
  KernelRows rows;
  ProgramRecord record;

  Handles<Index> streams{"stream"};
  Handles<Event> events{"event"};
  Handles<Graph> graphs{"graph"};
  Handles<NodePlace> nodes{"graph node"};
  Handles<CudaArray> arrays{"array"};
  Handles<emulator::Texture> textures{"texture object"};
  Handles<BlasHandle> blas_handles{"cuBLAS handle"};
  std::map<cudaLimit, std::size_t> limits{{cudaLimitStackSize, 1024},
                                          {cudaLimitPrintfFifoSize, 1 << 20},
                                          {cudaLimitMallocHeapSize, 8 << 20}};

  Call call;
  Index effort = 0;
  // After a kernel faults, nothing more runs. Once the host has waited, every call fails.
  cudaError_t fault = cudaSuccess;
  bool is_fault_known = false;

  struct Output {
    Ticket ticket;
    Site site;
    std::string text;
  };
  std::vector<Output> unprinted;
};

}  // namespace gpulab::runtime
