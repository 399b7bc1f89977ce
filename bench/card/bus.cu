// How quickly data cross between the host and the card.
#include "measuring.cuh"

constexpr size_t bytes = 128 * MiB, count = bytes / sizeof(float);

__global__ void add_one(float* data) { data[thread_in_grid()] += 1; }

static void use_each_page(const volatile float* data) {
  for (size_t i = 0; i < count; i += 1024) data[i];
}

static void prefetch(float* data, cudaMemLocationType to) {
#if CUDART_VERSION >= 13000
  check(cudaMemPrefetchAsync(data, bytes, {to, 0}, 0));
#else
  check(cudaMemPrefetchAsync_v2(data, bytes, {to, 0}, 0));
#endif
}

int main() {
  float* const device = zeros<float>(bytes);
  std::vector<float> pageable(count, 1);
  float *pinned = nullptr, *unified = nullptr;
  check(cudaMallocHost(&pinned, bytes));
  check(cudaMallocManaged(&unified, bytes));
  std::fill_n(unified, count, 1);

  const auto copy = [](void* to, const void* from, size_t size) {
    check(cudaMemcpyAsync(to, from, size, cudaMemcpyDefault));
  };
  const auto gbs = [](auto work) {
    return bytes / host_us([&] { work(), check(cudaDeviceSynchronize()); }) / 1e3;
  };
  show("copy_us", device_us([&] { for (int k = 0; k < 50; ++k) copy(device, pinned, 4); }) / 50);
  show("pinned_gbs", gbs([&] { copy(device, pinned, bytes); }));
  show("pageable_in_gbs", gbs([&] { copy(device, pageable.data(), bytes); }));
  show("pageable_out_gbs", gbs([&] { copy(pageable.data(), device, bytes); }));
  show("prefetch_gbs", 2 * gbs([&] {
         prefetch(unified, cudaMemLocationTypeDevice);
         prefetch(unified, cudaMemLocationTypeHost);
       }));
  show("page_fault_gbs", 2 * gbs([&] {
         add_one<<<count / 256, 256>>>(unified);
         check(cudaDeviceSynchronize());
         use_each_page(unified);
       }));
}
