// Streams, events, and host functions in streams.
#include "runtime/calls/queueing.hpp"

namespace gpulab::runtime {
namespace {

constexpr int highest_priority = -5;

void create_stream(Runtime& runtime, Pointer<Address> handle, unsigned flags, int priority) {
  Stream& stream = runtime.schedule.add_stream((flags & cudaStreamNonBlocking) == 0);
  stream.priority = std::clamp(priority, highest_priority, 0);
  handle.set(runtime, runtime.streams.add(stream.id));
}

void record_event(Runtime& runtime, Address handle, Address in) {
  Event& event = runtime.events.at(handle);
  Stream& stream = runtime.stream(in);
  event.capture = stream.capture;
  if (stream.capture) return;
  runtime.schedule.approach(stream);
  event.recorded = stream.tail;
}

void wait_for_event(Runtime& runtime, Address in, Address handle) {
  const Event& event = runtime.events.at(handle);
  Stream& stream = runtime.stream(in);
  if (const auto capture = event.capture.lock()) {
    stream.capture = capture;
  } else if (event.recorded) {
    stream.tail.wait_for(*event.recorded);
  }
}

// One that was never recorded counts as done.
Progress progress_of(Runtime& runtime, Address event) {
  return runtime.events.at(event).recorded.value_or(Progress{});
}

void get_elapsed_time(Runtime& runtime, Pointer<float> milliseconds, Address start, Address end) {
  for (const Address handle : {start, end}) {
    const Event& event = runtime.events.at(handle);
    require(event.keeps_time, cudaErrorInvalidResourceHandle,
            "an event was created with cudaEventDisableTiming");
    require(event.recorded.has_value(), cudaErrorInvalidResourceHandle,
            "an event was never recorded");
  }
  const auto time_of = [&](Address event) { return progress_of(runtime, event).time.with_host; };
  require(std::max(time_of(start), time_of(end)) <= runtime.schedule.host().time.with_host,
          cudaErrorNotReady,
          "the GPU has not reached the second event; call cudaEventSynchronize first");
  milliseconds.set(runtime, static_cast<float>((time_of(end) - time_of(start)) / 1e3));
}

}  // namespace

// The function may tell the rest of the host that the stream has come so far.
void call_in_stream(Runtime& runtime, Address in, Address function, const Values& arguments) {
  runtime.submit(runtime.stream(in), [=, &runtime](Stream& stream) {
    runtime.schedule.host().learn_order(stream.tail);
    runtime.flush_output();
    runtime.hazards.settle(runtime.schedule.host());
    runtime.host.call_back(function, arguments);
    return Effect{};
  });
}

void add_stream_calls(CallTable& table) {
  table.add("cudaStreamCreate cudaStreamCreateWithFlags cudaStreamCreateWithPriority",
            create_stream);
  table.add("cudaStreamDestroy", [](Runtime& runtime, Address handle) {
    runtime.schedule.remove(runtime.schedule.stream(runtime.streams.at(handle)));
    runtime.streams.remove(handle);
  });
  table.add("cudaStreamSynchronize",
            [](Runtime& runtime, Address stream) { runtime.wait_for(runtime.stream(stream)); });
  table.add("cudaStreamQuery", [](Runtime& runtime, Address handle) {
    Stream& stream = runtime.stream(handle);
    if (stream.capture) runtime.wait_for(stream);
    runtime.schedule.approach(stream);
    runtime.require_reached(stream.tail);
  });
  table.add("cudaStreamGetFlags", [](Runtime& runtime, Address stream, Pointer<unsigned> flags) {
    flags.set(runtime,
              runtime.stream(stream).is_blocking ? cudaStreamDefault : cudaStreamNonBlocking);
  });
  table.add("cudaStreamGetPriority", [](Runtime& runtime, Address stream, Pointer<int> priority) {
    priority.set(runtime, runtime.stream(stream).priority);
  });
  table.add("cudaDeviceGetStreamPriorityRange",
            [](Runtime& runtime, Pointer<int> lowest, Pointer<int> highest) {
              lowest.set_if_given(runtime, 0);
              highest.set_if_given(runtime, highest_priority);
            });
  table.add("cudaStreamWaitEvent", wait_for_event);
  table.add("cudaLaunchHostFunc",
            [](Runtime& runtime, Address stream, Address function, Address data) {
              call_in_stream(runtime, stream, function, {data});
            });
  table.add("cudaStreamAddCallback",
            [](Runtime& runtime, Address stream, Address function, Address data) {
              call_in_stream(runtime, stream, function, {stream, cudaSuccess, data});
            });

  table.add("cudaEventCreate cudaEventCreateWithFlags", [](Runtime& runtime, Pointer<Address> event,
                                                           unsigned flags) {
    require(flags <= (cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess),
            cudaErrorInvalidValue, "there are no such flags");
    event.set(runtime, runtime.events.add({(flags & cudaEventDisableTiming) == 0}));
  });
  table.add("cudaEventDestroy",
            [](Runtime& runtime, Address event) { runtime.events.remove(event); });
  table.add("cudaEventRecord cudaEventRecordWithFlags", record_event);
  table.add("cudaEventSynchronize",
            [](Runtime& runtime, Address event) { runtime.wait_for(progress_of(runtime, event)); });
  table.add("cudaEventQuery", [](Runtime& runtime, Address event) {
    runtime.require_reached(progress_of(runtime, event));
  });
  table.add("cudaEventElapsedTime", get_elapsed_time);
}

}  // namespace gpulab::runtime
