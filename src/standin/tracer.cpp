// Inside a program that runs on a real GPU, writes down what CUPTI reports of it.
#include <cupti.h>
#include <dlfcn.h>
#include <unistd.h>
#include <cstdlib>
#include <mutex>
#include <string>
#include <string_view>

#include "cupti/range_profiler.hpp"
#include "standin/frames.hpp"
#include "standin/trace.hpp"

namespace gpulab::standin {
namespace {

using Kind = TraceRecord::Kind;

void* cupti_handle = nullptr;

#define LOADED(function) reinterpret_cast<decltype(&(function))>(dlsym(cupti_handle, #function))

void write_down(TraceRecord record, std::string_view name = "") {
  name.copy(record.name.data(), record.name.size() - 1);
  [[maybe_unused]] const auto written = write(memory_descriptor, &record, sizeof record);
}

template <class Activity>
TraceRecord record_of(Kind kind, const Activity& work) {
  return {.kind = kind,
          .call_id = work.correlationId,
          .stream = work.streamId,
          .start_ns = work.start,
          .end_ns = work.end};
}

const char* place_of(int memory) {
  if (memory == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE || memory == CUPTI_ACTIVITY_MEMORY_KIND_PINNED)
    return "host";
  return memory == CUPTI_ACTIVITY_MEMORY_KIND_MANAGED ? "managed" : "device";
}

// Later versions of each record only add to its end.
void note_activity(const CUpti_Activity* activity) {
  if (activity->kind == CUPTI_ACTIVITY_KIND_CONTEXT) {
    write_down({.kind = Kind::default_stream,
                .stream = reinterpret_cast<const CUpti_ActivityContext*>(activity)->nullStreamId});
  } else if (activity->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
    const auto& kernel = *reinterpret_cast<const CUpti_ActivityKernel9*>(activity);
    TraceRecord record = record_of(Kind::kernel, kernel);
    record.bytes = kernel.staticSharedMemory + kernel.dynamicSharedMemory;
    record.grid = {kernel.gridX, kernel.gridY, kernel.gridZ};
    record.block = {kernel.blockX, kernel.blockY, kernel.blockZ};
    record.registers = kernel.registersPerThread;
    write_down(record, kernel.name);
  } else if (activity->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
    const auto& copy = *reinterpret_cast<const CUpti_ActivityMemcpy5*>(activity);
    TraceRecord record = record_of(Kind::copy, copy);
    record.bytes = copy.bytes;
    write_down(record, std::string(place_of(copy.srcKind)) + " to " + place_of(copy.dstKind));
  } else if (activity->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
    const auto& set = *reinterpret_cast<const CUpti_ActivityMemset4*>(activity);
    TraceRecord record = record_of(Kind::set, set);
    record.bytes = set.bytes;
    write_down(record, "memset");
  }
}

void give_buffer(std::uint8_t** buffer, std::size_t* bytes, std::size_t* most_records) {
  *bytes = 1 << 20;
  *buffer = static_cast<std::uint8_t*>(std::malloc(*bytes));
  *most_records = 0;
}

void take_buffer(CUcontext /*context*/, std::uint32_t /*stream*/, std::uint8_t* buffer,
                 std::size_t /*bytes*/, std::size_t used) {
  CUpti_Activity* activity = nullptr;
  while (LOADED(cuptiActivityGetNextRecord)(buffer, used, &activity) == CUPTI_SUCCESS)
    note_activity(activity);
  std::free(buffer);
}

void flush() { LOADED(cuptiActivityFlushAll)(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED); }

void note_call(void* /*data*/, CUpti_CallbackDomain /*domain*/, CUpti_CallbackId /*id*/,
               const void* details) {
  const auto& call = *static_cast<const CUpti_CallbackData*>(details);
  const std::string_view name = call.functionName;
  const bool returns_no_error =
      name.starts_with("cudaGetError") || name.starts_with("cudaCreateChannelDesc");
  if (call.callbackSite != CUPTI_API_EXIT || returns_no_error) return;
  // Only now, so that it comes before the runtime's own tidying up.
  static std::once_flag once;
  std::call_once(once, [] { std::atexit(flush); });
  const int error = *static_cast<const int*>(call.functionReturnValue);
  const bool makes_work =
      name.find("Launch") != std::string_view::npos || name.starts_with("cudaMem");
  if (makes_work || (error != cudaSuccess && error != cudaErrorNotReady)) {
    write_down({.kind = Kind::call,
                .call_id = call.correlationId,
                .error = error,
                .frames = current_frames()},
               name);
  }
}

// Counts from the program's first launch until it ends, or has made as many as can be counted.
class Counting {
 public:
  static void on_driver_call(void* /*data*/, CUpti_CallbackDomain /*domain*/,
                             CUpti_CallbackId /*id*/, const void* details) {
    const auto& call = *static_cast<const CUpti_CallbackData*>(details);
    const std::string_view name = call.functionName;
    if (call.callbackSite != CUPTI_API_ENTER || !name.starts_with("cuLaunch") ||
        name.find("Kernel") == std::string_view::npos)
      return;
    if (launches == 0) begin(call.context);
    if (launches++ == cupti::most_launches_of_program) end();
  }

 private:
  static void begin(CUcontext context) try {
    const cupti::Library library = [](const char* name) { return dlsym(cupti_handle, name); };
    recipe = cupti::Recipe::for_card(library, 0).release();
    profiler = new cupti::RangeProfiler(library, *recipe, context, cupti::Replay::by_cupti,
                                        cupti::most_launches_of_program);
    profiler->start_pass();
    std::atexit(end);
  } catch (const cupti::Failure& failure) {
    give_up(failure);
  }

  // The rest of the program is of no use.
  static void end() try {
    profiler->end_pass();
    for (const cupti::Reading& reading : profiler->readings())
      write_down({.kind = Kind::reading, .reading = reading});
    _exit(0);
  } catch (const cupti::Failure& failure) {
    give_up(failure);
  }

  [[noreturn]] static void give_up(const cupti::Failure& failure) {
    write_down({.kind = Kind::no_counters, .error = failure.result}, failure.function);
    _exit(0);
  }

  static inline std::size_t launches = 0;
  static inline cupti::Recipe* recipe = nullptr;
  static inline cupti::RangeProfiler* profiler = nullptr;
};

[[gnu::constructor]] void start() {
  unsetenv("LD_PRELOAD");
  cupti_handle = dlopen(std::getenv(cupti_variable), RTLD_NOW);
  CUpti_SubscriberHandle subscriber = nullptr;
  const bool counts = std::getenv(counters_variable) != nullptr;
  if (cupti_handle == nullptr ||
      LOADED(cuptiSubscribe)(&subscriber, counts ? Counting::on_driver_call : note_call, nullptr) !=
          CUPTI_SUCCESS)
    return;
  LOADED(cuptiEnableDomain)
  (1, subscriber, counts ? CUPTI_CB_DOMAIN_DRIVER_API : CUPTI_CB_DOMAIN_RUNTIME_API);
  if (counts) return;
  LOADED(cuptiActivityRegisterCallbacks)(give_buffer, take_buffer);
  for (const auto kind : {CUPTI_ACTIVITY_KIND_CONTEXT, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                          CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMSET}) {
    if (LOADED(cuptiActivityEnable)(kind) != CUPTI_SUCCESS) return;
  }
  write_down({.kind = Kind::began});
}

}  // namespace

}  // namespace gpulab::standin
