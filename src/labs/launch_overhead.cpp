#include "labs/multiply_add.hpp"

namespace gpulab::labs {
namespace {

using Graph = cuda::Owned<cudaGraphExec_t, cudaGraphExecDestroy>;

// While a stream is being captured, what `queue` launches on it is written down and not run.
Graph capture(const Host& host, const HostCode& queue) {
  cuda::check(cudaStreamBeginCapture(host.stream, cudaStreamCaptureModeGlobal));
  queue(host);
  cudaGraph_t plan = nullptr;
  cuda::check(cudaStreamEndCapture(host.stream, &plan));
  const cuda::Owned<cudaGraph_t, cudaGraphDestroy> owner(plan);
  cudaGraphExec_t graph = nullptr;
  cuda::check(cudaGraphInstantiate(&graph, plan));
  return Graph(graph);
}

enum class Waiting { after_each, at_the_end };

}  // namespace

void launch_overhead(Lab& lab) {
  const Index n = lab.integer("n");
  const Index steps = lab.integer("launches");
  const auto data = lab.input("data", n, multiply_add::input);
  lab.expect(data, multiply_add::expected(data, steps));

  const auto launches = [=](Variant& v, Index count, Waiting waiting) -> HostCode {
    return [=, kernel = multiply_add::Launcher(v, n)](const Host& host) {
      const auto queue = kernel.load(host);
      for (Index launch = 0; launch < count; ++launch) {
        queue(host.stream, data.data(), data.data(), n, steps / count);
        if (waiting == Waiting::after_each) wait_for(host.stream);
      }
    };
  };

  // The row's time runs until the GPU has finished. The host may be free long before that.
  const auto time_both = [=](Variant& v, const HostCode& code) {
    v.run_on_host(code);
    v.review([=](Review& review) {
      review.metric("each_step", review.result().microseconds() / static_cast<double>(steps), "us");
      review.call([&](const Host& host) {
        review.metric("host_busy", microseconds_of(host.stream, [&] { code(host); }), "us");
      });
    });
  };

  lab.variant("waiting",
              [=](Variant& v) { time_both(v, launches(v, steps, Waiting::after_each)); });
  lab.variant("queued", [=](Variant& v) { time_both(v, launches(v, steps, Waiting::at_the_end)); });

  lab.variant("graph", [=](Variant& v) {
    const HostCode queue = launches(v, steps, Waiting::at_the_end);
    time_both(v, [=, graph = std::make_shared<Graph>(),
                  kernel = v.kernel("multiply_add")](const Host& host) {
      host.load(kernel);  // Loading is not allowed during a capture.
      if (!*graph) *graph = capture(host, queue);
      cuda::check(cudaGraphLaunch(graph->get(), host.stream));
    });
  });

  lab.variant("fused", [=](Variant& v) { time_both(v, launches(v, 1, Waiting::at_the_end)); });
}

}  // namespace gpulab::labs
