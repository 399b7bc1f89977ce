#include "terminal/views/hardware_counters.hpp"

#include <fmt/format.h>

#include "core/numbers.hpp"
#include "terminal/views/words.hpp"

namespace gpulab {

std::string words_for_stall(const std::string& reason) {
  static const std::map<std::string, std::string> words{{"long_scoreboard", "global memory"},
                                                        {"short_scoreboard", "shared memory"},
                                                        {"wait", "last result"},
                                                        {"membar", "fence"},
                                                        {"not_selected", "scheduler"},
                                                        {"selected", "nothing"},
                                                        {"math_pipe_throttle", "busy unit"},
                                                        {"mio_throttle", "shared queue"},
                                                        {"lg_throttle", "global queue"},
                                                        {"drain", "last stores"},
                                                        {"branch_resolving", "branch"}};
  return words.contains(reason) ? words.at(reason) : words_of_id(reason);
}

std::string render_hardware_counters(std::span<const Result> results, Column labels,
                                     const Terminal& terminal) {
  if (std::ranges::none_of(results,
                           [](const Result& row) { return row.hardware_counters.has_value(); }))
    return "";
  const auto column = [&](std::string heading, std::optional<double> HardwareCounters::*member,
                          const auto& text_of) {
    Column filled{std::move(heading), Align::right};
    for (const Result& row : results) {
      const auto value = row.hardware_counters ? *row.hardware_counters.*member : std::nullopt;
      filled.cells.push_back(value ? text_of(*value) : "");
    }
    return filled;
  };
  const auto share = [](double value) { return fmt::format("{:.0f}%", 100 * value); };
  const auto tenths = [](double value) { return fmt::format("{:.1f}", value); };

  Column stalls{"warps mostly\nwait for"};
  for (const Result& row : results) {
    const auto reasons = row.hardware_counters.value_or(HardwareCounters{}).stalls;
    const auto chief =
        std::ranges::max_element(reasons, {}, &std::pair<const std::string, double>::second);
    stalls.cells.push_back(chief == reasons.end() ? ""
                                                  : fmt::format("{:>3} {}", share(chief->second),
                                                                words_for_stall(chief->first)));
  }
  labels.heading = "counted by\nthe GPU";
  return "\n" +
         render_table(
             {std::move(labels),
              column("achieved\noccupancy", &HardwareCounters::achieved_occupancy, share),
              column("DRAM\nGB/s", &HardwareCounters::dram_gbs, three_digits),
              column("L2\nGB/s", &HardwareCounters::l2_gbs, three_digits),
              column("L1\nhits", &HardwareCounters::l1_hit_rate, share),
              column("L2\nhits", &HardwareCounters::l2_hit_rate, share),
              column("sectors\n/request", &HardwareCounters::sectors_per_request, tenths),
              column("bank\nconflicts", &HardwareCounters::bank_conflicts, format_count), stalls},
             terminal);
}

}  // namespace gpulab
