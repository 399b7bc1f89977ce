// Capturing and launching graphs. Their nodes run one at a time.
#include <set>
#include "runtime/calls/table.hpp"

namespace gpulab::runtime {
namespace {

void begin_capture(Runtime& runtime, Address handle, cudaStreamCaptureMode mode) {
  Stream& stream = runtime.stream(handle);
  require(stream.id != 0, cudaErrorStreamCaptureUnsupported,
          "the default stream cannot be captured; create one");
  require(!stream.capture, cudaErrorIllegalState, "the stream is being captured already");
  stream.capture = std::make_shared<Capture>(
      Capture{.origin = stream.id, .is_relaxed = mode == cudaStreamCaptureModeRelaxed});
}

void end_capture(Runtime& runtime, Address handle, Pointer<Address> graph) {
  const Stream& stream = runtime.stream(handle);
  const std::shared_ptr<Capture> capture = stream.capture;
  require(capture != nullptr, cudaErrorIllegalState, "the stream is not being captured");
  require(capture->origin == stream.id, cudaErrorStreamCaptureUnmatched,
          "the capture began on another stream");
  for (auto& [id, other] : runtime.schedule.streams()) {
    if (other.capture == capture) other.capture.reset();
  }
  graph.set(runtime, capture->is_spoilt ? 0 : runtime.graphs.add(capture->graph));
  require(!capture->is_spoilt, cudaErrorStreamCaptureInvalidated,
          "an earlier call has invalidated the capture");
}

void get_capture_status(Runtime& runtime, Address handle, Pointer<cudaStreamCaptureStatus> status) {
  const auto& capture = runtime.stream(handle).capture;
  status.set(runtime, !capture             ? cudaStreamCaptureStatusNone
                      : capture->is_spoilt ? cudaStreamCaptureStatusInvalidated
                                           : cudaStreamCaptureStatusActive);
}

// As they were added, except that a node follows all that it waits for.
Graph in_running_order(const Graph& graph) {
  std::vector<std::vector<std::size_t>> followers(graph.size());
  std::vector<std::size_t> awaited(graph.size());
  std::set<std::size_t> ready;
  for (std::size_t k = 0; k < graph.size(); ++k) {
    for (const std::size_t before : graph[k].after) followers[before].push_back(k);
    awaited[k] = graph[k].after.size();
    if (awaited[k] == 0) ready.insert(k);
  }
  Graph ordered;
  while (!ready.empty()) {
    const std::size_t next = ready.extract(ready.begin()).value();
    ordered.push_back({graph[next].site, graph[next].work});
    for (const std::size_t follower : followers[next]) {
      if (--awaited[follower] == 0) ready.insert(follower);
    }
  }
  require(ordered.size() == graph.size(), cudaErrorInvalidValue,
          "the graph's nodes wait for each other in a circle");
  return ordered;
}

void launch_graph(Runtime& runtime, Address graph, Address handle) {
  Stream& stream = runtime.stream(handle);
  for (const Node& node : in_running_order(runtime.graphs.at(graph))) {
    stream.capture ? stream.capture->graph.push_back(node) : runtime.perform(stream, node);
  }
}

void get_nodes(Runtime& runtime, Address graph, Address nodes, Pointer<std::size_t> count) {
  std::size_t size = runtime.graphs.at(graph).size();
  if (nodes != 0) size = std::min(size, count.get(runtime));
  for (std::size_t k = 0; nodes != 0 && k < size; ++k)
    Pointer<Address>{nodes + k * sizeof(Address)}.set(runtime, runtime.nodes.add({graph, k}));
  count.set(runtime, size);
}

}  // namespace

void add_graph_calls(CallTable& table) {
  table.add("cudaStreamBeginCapture", begin_capture);
  table.add("cudaStreamEndCapture", end_capture);
  table.add("cudaStreamIsCapturing", get_capture_status);
  table.add("cudaGraphCreate", [](Runtime& runtime, Pointer<Address> graph) {
    graph.set(runtime, runtime.graphs.add({}));
  });
  table.add("cudaGraphInstantiate cudaGraphInstantiateWithFlags cudaGraphClone",
            [](Runtime& runtime, Pointer<Address> copy, Address graph) {
              in_running_order(runtime.graphs.at(graph));
              copy.set(runtime, runtime.graphs.add(runtime.graphs.at(graph)));
            });
  table.add("cudaGraphExecUpdate", [](Runtime& runtime, Address instance, Address graph,
                                      Pointer<cudaGraphExecUpdateResultInfo> result) {
    const bool is_alike = runtime.graphs.at(instance).size() == runtime.graphs.at(graph).size();
    result.set(runtime,
               {is_alike ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged});
    require(is_alike, cudaErrorGraphExecUpdateFailure, "the two graphs have different nodes");
    runtime.graphs.at(instance) = runtime.graphs.at(graph);
  });
  table.add("cudaGraphUpload", [](Runtime& runtime, Address graph) { runtime.graphs.at(graph); });
  table.add("cudaGraphLaunch", launch_graph);
  table.add("cudaGraphGetNodes", get_nodes);
  table.add("cudaGraphDestroy cudaGraphExecDestroy",
            [](Runtime& runtime, Address graph) { runtime.graphs.remove(graph); });
}

}  // namespace gpulab::runtime
