// What the micro-benchmarks share: the card, timers, and the way that they print.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr size_t KiB = 1 << 10, MiB = 1 << 20, GiB = 1 << 30;

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

inline double attribute(cudaDeviceAttr which) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

inline int sm_count() { return static_cast<int>(attribute(cudaDevAttrMultiProcessorCount)); }
inline double cycles_in(double microseconds) { return microseconds * attribute(cudaDevAttrClockRate) / 1e3; }

// As a member of Timings.
inline void show(const char* name, double value) { std::printf("    .%s = %.4g,\n", name, value); }

template <class T>
T* zeros(size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes));
  check(cudaMemset(memory, 0, bytes));
  return static_cast<T*>(memory);
}

template <class Sample>
double median_of(Sample sample) {
  std::vector<double> samples(7);
  std::generate(samples.begin(), samples.end(), sample);
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

static __global__ void linger() {
  for (const long long start = clock64(); clock64() - start < 2'000'000;) {
  }
}

// Between two events. A first kernel holds the GPU up until all the work is queued.
template <class Work>
double device_us(Work work) {
  cudaEvent_t start, stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  return median_of([&] {
    linger<<<1, 1>>>();
    check(cudaEventRecord(start));
    work();
    check(cudaEventRecord(stop));
    check(cudaDeviceSynchronize());
    check(cudaGetLastError());
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start, stop));
    return 1e3 * milliseconds;
  });
}

template <class Work>
double host_us_once(Work work) {
  check(cudaDeviceSynchronize());
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

template <class Work>
double host_us(Work work) {
  return median_of([&] { return host_us_once(work); });
}

__device__ inline size_t thread_in_grid() { return size_t{blockIdx.x} * blockDim.x + threadIdx.x; }

__device__ inline unsigned scrambled(unsigned x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}
