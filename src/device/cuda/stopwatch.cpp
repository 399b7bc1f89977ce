#include "device/cuda/stopwatch.hpp"

#include "os/host.hpp"

namespace gpulab::cuda {

// The scrub buffer is several times L2, since L2 does not evict in strict order of age.
Stopwatch::Stopwatch(Launcher& launcher, const GpuSpec& gpu)
    : launcher_(launcher), scrub_bytes_(4 * gpu.l2_bytes), scrub_(allocate(scrub_bytes_)) {
  check(cudaMemset(scrub_.get(), 0, scrub_bytes_));
  evict_l2();  // Loading a kernel waits for the GPU, so it must not happen behind the gate.
}

double Stopwatch::on_device(const Commands& commands, Cache cache) {
  // The GPU waits at a gate until everything has been queued, and then runs it without gaps.
  auto* const open = static_cast<volatile int*>(gate_.get());
  *open = 0;
  launcher_.launch_helper("wait_at_gate", 1, open);
  if (cache == Cache::cold) evict_l2();
  check(cudaEventRecord(start_.get(), launcher_.stream()));
  commands();
  check(cudaEventRecord(stop_.get(), launcher_.stream()));
  *open = 1;
  launcher_.wait();

  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()));
  return 1e3 * milliseconds;
}

double Stopwatch::on_host(const Commands& commands, Cache cache) {
  if (cache == Cache::cold) evict_l2();
  launcher_.wait();
  const auto start = std::chrono::steady_clock::now();
  commands();
  launcher_.wait();
  return microseconds_since(start);
}

// By reading: writing would leave dirty lines, which the timed kernel would pay to write back.
void Stopwatch::evict_l2() {
  const Index quads = scrub_bytes_ / 16;
  launcher_.launch_helper("read_everything", quads, scrub_.get(), quads);
}

}  // namespace gpulab::cuda
