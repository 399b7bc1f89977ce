#include "results/timing.hpp"

#include <algorithm>
#include <cmath>

namespace gpulab {
namespace {

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

Timing summarise(std::vector<double> samples) {
  const double median = median_of(samples);
  std::vector<double> deviations(samples.size());
  std::ranges::transform(samples, deviations.begin(),
                         [=](double sample) { return std::abs(sample - median); });
  // Scaled so that, for normally distributed samples, it is their standard deviation.
  const double spread = 1.4826 * median_of(deviations);
  return {median, std::ranges::min(samples), spread / median, std::move(samples)};
}

bool are_tied(double ratio, double noise, double other_noise) {
  return std::abs(std::log(ratio)) <= std::max(0.01, 2 * std::hypot(noise, other_noise));
}

}  // namespace gpulab
