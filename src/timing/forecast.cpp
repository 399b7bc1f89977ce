#include "timing/forecast.hpp"

namespace gpulab::timing {

void Family::add(std::size_t generation, const LaunchTime& launch, double weight) {
  generations_.resize(std::max(generations_.size(), generation + 1));
  Generation& own = generations_[generation];
  own.launches += weight;
  own.busy_microseconds += weight * launch.busy_microseconds;
  if (launch.microseconds > own.longest.microseconds) own.longest = launch;
}

LaunchTime Family::total(const Timings& timings) const {
  LaunchTime all = generations_.front().longest;
  double longest = all.microseconds;
  for (const Generation& generation : std::span(generations_).subspan(1)) {
    const double starting = generation.launches * timings.child_launch_us;
    const double running = std::max(generation.longest.microseconds, generation.busy_microseconds);
    const double microseconds = timings.child_latency_us + std::max(starting, running);
    all.microseconds += microseconds;
    for (const auto& [where, waits] : generation.longest.lines)
      all.lines[where].add(waits, running / generation.longest.microseconds);
    if (microseconds <= longest) continue;
    longest = microseconds;
    all.limiter = starting > running                          ? Bottleneck::launch
                  : running > generation.longest.microseconds ? Bottleneck::issue
                                                              : generation.longest.limiter;
  }
  return all;
}

void Forecast::add(const LaunchTime& launch) {
  add(launch.limiter, launch.microseconds);
  clocked_cycles_ = std::max(clocked_cycles_, launch.clocked_cycles);
  for (const auto& [where, waits] : launch.lines) lines_[where].add(waits);
}

void Forecast::write_into(Analysis& analysis, double whole_microseconds) const {
  analysis.estimate = {.time_us = whole_microseconds, .clocked_cycles = clocked_cycles_};
  for (double most = 0; const auto& [limiter, microseconds] : microseconds_) {
    if (microseconds > most)
      std::tie(analysis.estimate.limiter, most) = std::tie(limiter, microseconds);
  }
  for (const auto& [where, microseconds] : lines_)
    analysis.profile.times.push_back({where.file, where.line, microseconds});
}

}  // namespace gpulab::timing
