// How quickly kernels and blocks start, from the host, from a graph and from another kernel.
#include "measuring.cuh"

__global__ void nothing() {}

__global__ void spawn() { nothing<<<1, 32, 0, cudaStreamFireAndForget>>>(); }

__global__ void descend(int levels) {
  if (levels > 0) descend<<<1, 1, 0, cudaStreamFireAndForget>>>(levels - 1);
}

static double cycles_between_blocks(int shared_bytes) {
  constexpr int each = 4000;
  check(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
  return cycles_in(device_us([&] { nothing<<<each * sm_count(), 32, shared_bytes>>>(); })) / each;
}

int main() {
  constexpr int many = 100;
  cudaStream_t stream = nullptr;
  const auto queue = [&](int count) {
    for (int k = 0; k < count; ++k) nothing<<<1, 32, 0, stream>>>();
  };
  const double first = device_us([&] { queue(1); });
  show("launch_us", first);
  show("next_launch_us", (device_us([&] { queue(1 + many); }) - first) / many);

  check(cudaStreamCreate(&stream));
  show("host_call_us", host_us([&] { queue(many); }) / many);
  show("round_trip_us", host_us([&] {
         for (int k = 0; k < many; ++k) queue(1), check(cudaStreamSynchronize(stream));
       }) / many);

  cudaGraph_t plan = nullptr;
  cudaGraphExec_t graph = nullptr;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  queue(10 * many);
  check(cudaStreamEndCapture(stream, &plan));
  check(cudaGraphInstantiate(&graph, plan));
  show("graph_node_us", device_us([&] { check(cudaGraphLaunch(graph, nullptr)); }) / (10 * many));

  show("child_latency_us", (device_us([] { descend<<<1, 1>>>(16); }) - first) / 16);
  show("child_launch_us", device_us([] { spawn<<<10 * many, 1>>>(); }) / (10 * many));

  show("block_interval", cycles_between_blocks(0));
  // With all its shared memory, a block has the SM to itself.
  show("block_turnaround", cycles_between_blocks(static_cast<int>(attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin))));
}
