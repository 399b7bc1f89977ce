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

// Results are not back until the host has used them, so every variant reads a word of each page.
void use_on_host(std::span<const volatile float> data) {
  constexpr std::size_t page = 4096 / sizeof(float);
  for (std::size_t i = 0; i < data.size(); i += page) [[maybe_unused]] const float word = data[i];
}

void prefetch(Stream stream, Buffer<float> data, cudaMemLocationType to) {
  cudaMemLocation location{to};
  cuda::check(cudaGetDevice(&location.id));
#if CUDART_VERSION >= 13000
  cuda::check(cudaMemPrefetchAsync(data.data(), data.bytes(), location, 0, stream));
#else
  cuda::check(cudaMemPrefetchAsync_v2(data.data(), data.bytes(), location, 0, stream));
#endif
}

void with_copies(Variant& v, Memory memory) {
  const auto data = host_array(v, memory);
  const Index n = data.size();
  const auto on_device = v.scratch<float>("on_device", n);
  v.run_on_host([=, kernel = multiply_add::Launcher(v, n)](const Host& host) {
    copy_on(host.stream, on_device.data(), data.data(), n);
    kernel.load(host)(host.stream, on_device.data(), on_device.data(), n, 1);
    copy_on(host.stream, data.data(), on_device.data(), n);
    wait_for(host.stream);
    use_on_host(data.span());
  });
}

void with_one_pointer(Variant& v, bool prefetches) {
  if (!v.gpu().migrates_pages)
    throw MachineError("this system does not migrate unified memory on demand");
  const auto data = host_array(v, Memory::unified);
  const Index n = data.size();
  v.run_on_host([=, kernel = multiply_add::Launcher(v, n)](const Host& host) {
    if (prefetches) prefetch(host.stream, data, cudaMemLocationTypeDevice);
    kernel.load(host)(host.stream, data.data(), data.data(), n, 1);
    if (prefetches) prefetch(host.stream, data, cudaMemLocationTypeHost);
    wait_for(host.stream);
    use_on_host(data.span());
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
