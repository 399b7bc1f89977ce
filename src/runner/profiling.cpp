#include "runner/profiling.hpp"

#include "compiler/listing.hpp"
#include "core/error.hpp"

namespace gpulab {
namespace {

// The readings also have the launches that fill buffers, which the result does not list.
void add_achieved_occupancy(const Variant& variant, std::span<const cupti::Reading> readings,
                            std::vector<KernelReport>& kernels) {
  std::vector<bool> is_listed;
  for (const Step& step : variant.steps()) {
    if (std::holds_alternative<LaunchStep>(step) || std::holds_alternative<FillStep>(step))
      is_listed.push_back(std::holds_alternative<LaunchStep>(step));
  }
  // Host code declares one launch for all those that it makes.
  if (is_listed.empty() && kernels.size() == 1)
    kernels[0].occupancy.achieved = hardware_counters_of(readings).achieved_occupancy;
  for (std::size_t k = 0, listed = 0; k < std::min(readings.size(), is_listed.size()); ++k) {
    if (is_listed[k])
      kernels.at(listed++).occupancy.achieved =
          hardware_counters_of(readings.subspan(k, 1)).achieved_occupancy;
  }
}

std::vector<LineSamples> by_line(const Variant& variant,
                                 const std::vector<InstructionSamples>& samples) {
  std::map<std::string, Listing> listings;
  for (const LaunchShape& launch : variant.launches()) {
    if (!listings.contains(launch.kernel.symbol))
      listings[launch.kernel.symbol] = sass_listing(launch.kernel);
  }
  std::map<ptx::SourceLine, std::map<std::string, double>> stalls;
  double all = 0;
  for (const auto& [symbol, offset, stall, count] : samples) {
    const Listing& listing = listings[symbol];
    const auto after = std::ranges::upper_bound(listing, offset, {}, &ListingGroup::offset);
    if (after == listing.begin()) continue;
    stalls[std::prev(after)->source][stall] += static_cast<double>(count);
    all += static_cast<double>(count);
  }
  std::vector<LineSamples> lines;
  for (const auto& [where, counts] : stalls) {
    LineSamples& line = lines.emplace_back(LineSamples{where.file, where.line});
    for (const auto& [stall, count] : counts) line.share += count / all;
    line.stall =
        std::ranges::max_element(counts, {}, &std::pair<const std::string, double>::second)->first;
  }
  return lines;
}

}  // namespace

void profile_on_card(Profiler& profiler, const Variant& variant, const Commands& commands,
                     const Commands& restore, const RunOptions& options, Result& result) try {
  if (options.by_line)
    result.profile.samples = by_line(variant, profiler.sample_instructions(commands));
  if (!options.counters) return;
  const std::vector<cupti::Reading> readings =
      profiler.read_counters(commands, restore, options.cache);
  if (readings.empty()) return;
  result.hardware_counters = hardware_counters_of(readings);
  add_achieved_occupancy(variant, readings, result.code.kernels);
  if (readings.size() == cupti::most_launches)
    result.remarks.notes.push_back(
        fmt::format("the GPU counted only the first {} launches", readings.size()));
} catch (const MachineError& error) {
  result.remarks.notes.emplace_back(error.what());
}

}  // namespace gpulab
