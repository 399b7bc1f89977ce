// How much L2, its atomic units and DRAM get through.
#include "measuring.cuh"

constexpr int block = 256, each = 8;
constexpr size_t threads = 1 << 24, accesses = threads * each;

__device__ float sink;

// `place` gives the element for each of a thread's accesses.
template <class T, class Place>
__global__ void read(const T* data, Place place) {
  float sum = 0;
  for (int k = 0; k < each; ++k) sum += __ldcg(data + place(k)).x;
  if (sum != 0) sink = sum;
}

template <class T, class Place>
__global__ void write(T* data, Place place) {
  for (int k = 0; k < each; ++k) data[place(k)] = {};
}

template <class T, class Place>
__global__ void add(T* data, Place place, int lanes, T amount) {
  for (int k = 0; k < each && threadIdx.x % 32 < lanes; ++k) atomicAdd(data + place(k), amount);
}

struct InOrder {
  size_t mask;
  __device__ size_t operator()(int k) const { return ((size_t{blockIdx.x} * each + k) * block + threadIdx.x) & mask; }
};

// `together` neighbouring lanes use neighbouring elements.
struct AtRandom {
  size_t mask;
  unsigned together = 1;
  __device__ size_t operator()(int k) const {
    const size_t thread = thread_in_grid();
    return (size_t{scrambled(thread / together * each + k)} * together + thread % together) & mask;
  }
};

int main() {
  constexpr size_t large = 2 * GiB;
  size_t small = MiB;
  while (4 * 2 * small <= attribute(cudaDevAttrL2CacheSize)) small *= 2;
  auto* const quads = zeros<float4>(large);
  auto* const words = reinterpret_cast<int*>(quads);
  constexpr int grid = threads / block;
  const auto billions_a_second = [](auto launch) { return accesses / device_us(launch) / 1e3; };

  show("l2_read_gbs", 16 * billions_a_second([&] { read<<<grid, block>>>(quads, InOrder{small / 16 - 1}); }));
  show("l2_write_gbs", 16 * billions_a_second([&] { write<<<grid, block>>>(quads, InOrder{small / 16 - 1}); }));
  show("l2_atomics", billions_a_second([&] { add<<<grid, block>>>(words, AtRandom{small / 4 - 1}, 32, 1); }));
  show("atomic_ns", 32 / billions_a_second([&] { add<<<grid, block>>>(words, InOrder{0}, 1, 1); }));
  show("float_atomic_ns", 32 / billions_a_second([&] { add<<<grid, block>>>(&quads->x, InOrder{0}, 1, 0.f); }));

  check(cudaMemset(quads, 0, large));
  const double peak = attribute(cudaDevAttrMemoryClockRate) * attribute(cudaDevAttrGlobalMemoryBusWidth) / 4e6;
  show("dram_efficiency", 16 * billions_a_second([&] { read<<<grid, block>>>(quads, InOrder{large / 16 - 1}); }) / peak);
  show("dram_gathers", billions_a_second([&] { read<<<grid, block>>>(reinterpret_cast<float2*>(quads), AtRandom{large / 8 - 1}); }));
  show("dram_scatters", billions_a_second([&] { write<<<grid, block>>>(quads, AtRandom{large / 16 - 1, 2}); }) / 2);
}
