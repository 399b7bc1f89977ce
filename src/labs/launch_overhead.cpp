#include "labs/multiply_add.hpp"

namespace gpulab::labs {
namespace {

enum class Waiting { after_each, at_the_end };

}  // namespace

void launch_overhead(Lab& lab) {
  const Index n = lab.integer("n");
  const Index steps = lab.integer("launches");
  const auto data = lab.input("data", n, multiply_add::input);
  lab.expect(data, multiply_add::expected(data, steps));

  const auto launches = [=](Variant& v, Index count, Waiting waiting) -> HostCode {
    return [=, kernel = multiply_add::Launcher(v, n)](Host& host) {
      for (Index launch = 0; launch < count; ++launch) {
        kernel(host, host.stream(), data.data(), data.data(), n, steps / count);
        if (waiting == Waiting::after_each) host.wait_for(host.stream());
      }
    };
  };

  // The row's time runs until the GPU has finished. The host may be free long before that.
  const auto time_both = [=](Variant& v, const HostCode& code) {
    v.run_on_host(code);
    v.review_time([=](Review& review) {
      review.metric("each_step", review.result().microseconds() / static_cast<double>(steps), "us");
      review.call(
          [&](Host& host) { review.metric("host_busy", host.microseconds_of(code), "us"); });
    });
  };

  lab.variant("waiting",
              [=](Variant& v) { time_both(v, launches(v, steps, Waiting::after_each)); });
  lab.variant("queued", [=](Variant& v) { time_both(v, launches(v, steps, Waiting::at_the_end)); });

  lab.variant("graph", [=](Variant& v) {
    const HostCode queue = launches(v, steps, Waiting::at_the_end);
    time_both(v, [=, graph = std::make_shared<HostCode>()](Host& host) {
      if (!*graph) *graph = host.capture(queue);
      (*graph)(host);
    });
  });

  lab.variant("fused", [=](Variant& v) { time_both(v, launches(v, 1, Waiting::at_the_end)); });
}

}  // namespace gpulab::labs
