// Graphs that are built node by node.
#include "runtime/calls/queueing.hpp"

namespace gpulab::runtime {
namespace {

// Puts work in the stream that it is given, as a call would.
template <class Parameters>
using Queue = void (*)(Runtime&, Pointer<Parameters>, Address stream);

void queue_kernel(Runtime& runtime, Pointer<cudaKernelNodeParams> parameters, Address stream) {
  const cudaKernelNodeParams p = parameters.get(runtime);
  launch_as(runtime, reinterpret_cast<Address>(p.func),
            {p.gridDim, p.blockDim, p.sharedMemBytes, stream},
            reinterpret_cast<Address>(p.kernelParams), false);
}

void queue_fill(Runtime& runtime, Pointer<cudaMemsetParams> parameters, Address stream) {
  const cudaMemsetParams p = parameters.get(runtime);
  const unsigned byte = p.value & 0xff;
  if (p.elementSize > 1 && p.value != byte * (p.elementSize == 2 ? 0x0101 : 0x01010101)) {
    throw MachineError(
        "{}:{} fills with a value whose bytes differ, which the emulator does not know; a real GPU "
        "can run it",
        runtime.call.site.file, runtime.call.site.line);
  }
  fill(runtime, {reinterpret_cast<Address>(p.dst), static_cast<Index>(p.pitch)},
       {static_cast<Index>(p.width * p.elementSize), static_cast<Index>(p.height)},
       static_cast<int>(byte), runtime.stream(stream), Waits::no);
}

void queue_function(Runtime& runtime, Pointer<cudaHostNodeParams> parameters, Address stream) {
  const cudaHostNodeParams p = parameters.get(runtime);
  call_in_stream(runtime, stream, reinterpret_cast<Address>(p.fn),
                 {reinterpret_cast<Address>(p.userData)});
}

// What `queue` puts in a stream that is being captured.
Work captured(Runtime& runtime, const std::function<void(Address stream)>& queue) {
  const auto capture = std::make_shared<Capture>(Capture{.is_relaxed = true});
  Stream& stream = runtime.schedule.add_stream(false);
  stream.capture = capture;
  const Address handle = runtime.streams.add(stream.id);
  queue(handle);
  runtime.streams.remove(handle);
  runtime.schedule.remove(stream);
  return capture->graph.empty() ? [](Stream&) { return Effect{}; } : capture->graph.front().work;
}

// Of the k-th handle in the program's list.
std::size_t index_in(Runtime& runtime, Address graph, Address list, std::size_t k) {
  const NodePlace place =
      runtime.nodes.at(Pointer<Address>{list + k * sizeof(Address)}.get(runtime));
  require(place.graph == graph, cudaErrorInvalidValue, "a node belongs to another graph");
  return place.index;
}

// The first arguments of every call that adds a node.
struct NewNode {
  Pointer<Address> handle;
  Address graph, dependencies;
  std::size_t count;
};

void add_node(Runtime& runtime, NewNode added, const std::function<void(Address stream)>& queue) {
  Node node{runtime.call.site, captured(runtime, queue)};
  for (std::size_t k = 0; k < added.count; ++k)
    node.after.push_back(index_in(runtime, added.graph, added.dependencies, k));
  Graph& graph = runtime.graphs.at(added.graph);
  added.handle.set(runtime, runtime.nodes.add({added.graph, graph.size()}));
  graph.push_back(std::move(node));
}

template <class Parameters, Queue<Parameters> Put>
void set_work(Runtime& runtime, Address graph, Address node, Pointer<Parameters> parameters) {
  const std::size_t index = runtime.nodes.at(node).index;
  require(index < runtime.graphs.at(graph).size(), cudaErrorInvalidValue,
          "the node belongs to another graph");
  runtime.graphs.at(graph)[index].work =
      captured(runtime, [&](Address stream) { Put(runtime, parameters, stream); });
}

template <class Parameters, Queue<Parameters> Put>
void add_kind(CallTable& table, const std::string& kind) {
  table.add("cudaGraphAdd" + kind + "Node",
            [](Runtime& runtime, NewNode added, Pointer<Parameters> parameters) {
              add_node(runtime, added, [&](Address stream) { Put(runtime, parameters, stream); });
            });
  table.add("cudaGraphExec" + kind + "NodeSetParams", set_work<Parameters, Put>);
  table.add("cudaGraph" + kind + "NodeSetParams",
            [](Runtime& runtime, Address node, Pointer<Parameters> parameters) {
              set_work<Parameters, Put>(runtime, runtime.nodes.at(node).graph, node, parameters);
            });
}

// CUDA 13 put a list of options before the count.
constexpr std::size_t last_arguments = CUDART_VERSION >= 13000 ? 2 : 1;

void add_dependencies(Runtime& runtime, Address graph, Address from, Address to,
                      std::array<std::size_t, last_arguments> rest) {
  for (std::size_t k = 0; k < rest.back(); ++k) {
    runtime.graphs.at(graph)[index_in(runtime, graph, to, k)].after.push_back(
        index_in(runtime, graph, from, k));
  }
}

}  // namespace

void add_graph_node_calls(CallTable& table) {
  add_kind<cudaKernelNodeParams, queue_kernel>(table, "Kernel");
  add_kind<cudaMemcpy3DParms, copy_3d>(table, "Memcpy");
  add_kind<cudaMemsetParams, queue_fill>(table, "Memset");
  add_kind<cudaHostNodeParams, queue_function>(table, "Host");
  table.add("cudaGraphAddMemcpyNode1D", [](Runtime& runtime, NewNode added, Address to,
                                           Address from, Index bytes, cudaMemcpyKind kind) {
    add_node(runtime, added, [&](Address stream) {
      copy(runtime, {to}, {from}, {bytes}, kind, runtime.stream(stream), Waits::no);
    });
  });
  table.add("cudaGraphAddEmptyNode", [](Runtime& runtime, NewNode added) {
    add_node(runtime, added, [](Address /*stream*/) {});
  });
  table.add("cudaGraphAddDependencies", add_dependencies);
}

}  // namespace gpulab::runtime
