#include "core/error.hpp"
#include "labs/multiply_add.hpp"

namespace gpulab::labs {
namespace {

// An array that the host can reach, to each element of which the GPU must add one.
Buffer<float> host_array(Variant& v, Memory memory) {
  const auto data = v.input("data", v.integer("n"), multiply_add::input).kept_in(memory);
  v.expect(data, multiply_add::expected(data, 1));
  return data;
}

// Results are not back until the host has used them, so every variant ends with that.
void with_copies(Variant& v, Memory memory) {
  const auto data = host_array(v, memory);
  const Index n = data.size();
  const auto on_device = v.scratch<float>("on_device", n);
  v.run_on_host([=, kernel = multiply_add::Launcher(v, n)](Host& host) {
    host.copy(host.stream(), on_device.data(), data.data(), n);
    kernel(host, host.stream(), on_device.data(), on_device.data(), n, 1);
    host.copy(host.stream(), data.data(), on_device.data(), n);
    host.wait_for(host.stream());
    host.use(data.span());
  });
}

void with_one_pointer(Variant& v, bool prefetches) {
  if (!v.gpu().migrates_pages)
    throw MachineError("this system does not migrate unified memory on demand");
  const auto data = host_array(v, Memory::unified);
  const Index n = data.size();
  v.run_on_host([=, kernel = multiply_add::Launcher(v, n)](Host& host) {
    if (prefetches) host.prefetch(host.stream(), data.span(), Processor::gpu);
    kernel(host, host.stream(), data.data(), data.data(), n, 1);
    if (prefetches) host.prefetch(host.stream(), data.span(), Processor::cpu);
    host.wait_for(host.stream());
    host.use(data.span());
  });
}

}  // namespace

void transfers(Lab& lab) {
  lab.work({.bytes = 2 * lab.integer("n") * Index{sizeof(float)}, .has_peak = false});
  lab.variant("pageable", [](Variant& v) { with_copies(v, Memory::pageable); });
  lab.variant("pinned", [](Variant& v) { with_copies(v, Memory::pinned); });
  lab.variant("unified", [](Variant& v) { with_one_pointer(v, false); });
  lab.variant("prefetched", [](Variant& v) { with_one_pointer(v, true); });
}

}  // namespace gpulab::labs
