#include "runner/sampling.hpp"

#include <chrono>
#include <cmath>

namespace gpulab {
namespace {

constexpr double warm_up_us = 20e3;  // An idle GPU needs a while to raise its clocks.
constexpr int most_warm_up_runs = 50;
constexpr double time_limit_us = 300e3;
constexpr std::size_t fewest_samples = 3;
constexpr std::size_t fewest_if_quick = 31;
constexpr std::size_t most_samples = 501;
constexpr double wanted_precision = 0.002;

bool is_stable(const Timing& timing) {
  const auto count = static_cast<double>(timing.samples.size());
  const double standard_error_of_median = 1.2533 * timing.noise / std::sqrt(count);
  return timing.samples.size() >= fewest_if_quick && standard_error_of_median < wanted_precision;
}

}  // namespace

Timing measure(const std::function<double()>& sample) {
  // Restoring a large buffer between samples can take far longer than the kernel.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  const auto is_late = [&] { return std::chrono::steady_clock::now() > deadline; };

  double spent_us = 0;
  for (int run = 0; run < most_warm_up_runs && spent_us < warm_up_us && !is_late(); ++run)
    spent_us += sample();

  std::vector<double> samples;
  for (spent_us = 0;;) {
    spent_us += samples.emplace_back(sample());
    if (samples.size() < fewest_samples) continue;
    Timing timing = summarise(samples);
    if (is_stable(timing) || spent_us > time_limit_us || samples.size() == most_samples ||
        is_late()) {
      return timing;
    }
  }
}

}  // namespace gpulab
