#include "terminal/views/ladder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/groups.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "terminal/drawings/figures.hpp"
#include "terminal/views/counter_columns.hpp"
#include "terminal/views/findings.hpp"
#include "terminal/views/hardware_counters.hpp"
#include "terminal/views/lab_columns.hpp"
#include "terminal/views/words.hpp"

namespace gpulab {
namespace {

using Results = std::span<const Result>;

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string times_text(double ratio) { return ratio < 0.005 ? "<.01×" : three_digits(ratio) + "×"; }

// Those that have one value in all the rows that use them.
Params fixed_params(Results results) {
  Params all;
  for (const Result& result : results)
    all.insert(all.end(), result.params.begin(), result.params.end());
  Params fixed;
  for (const Params& values : grouped_by(distinct(all), &Param::name)) {
    if (values.size() == 1) fixed.push_back(values.front());
  }
  return fixed;
}

Params differing(Params params, const Params& from) {
  std::erase_if(params, [&](const Param& param) { return std::ranges::count(from, param) > 0; });
  return params;
}

// The variants of one problem.
class Ladder {
 public:
  Ladder(Results results, const DeviceInfo& device, const Terminal& terminal)
      : results_(results), gpu_(device.gpu), terminal_(terminal), fixed_(fixed_params(results)) {
    for (const Result& result : results) {
      if (result.has_speed() && first_ == nullptr) first_ = &result;
      if (result.time() != nullptr && result.role.is_baseline && first_ != &result)
        baseline_ = &result;
      if (result.work.is_comparable) ++peers_[peer_group_of(result)];
    }
  }

  LadderTable table() const {
    return {fixed_, joined({speed_columns(), ratio_columns()}), counter_columns(), notes()};
  }

  std::string render() const {
    const std::string title = terminal_.paint(Style::bold, results_.front().lab);
    std::string text = render_compiler_warnings(results_) +
                       terminal_.wrap(title + (fixed_.empty() ? "" : "  "), to_string(fixed_), 2);
    text += render_table(joined({speed_columns(),
                                 {occupancy_column(), achieved_column()},
                                 ratio_columns(),
                                 counter_columns()}),
                         terminal_);
    for (const std::string& note : notes()) text += terminal_.wrap_with_log("  ", note, 4);
    text += render_hardware_counters(
        results_, column("", Align::left, [&](const Result& r) { return label(r); }), terminal_);
    for (const Result& result : results_) {
      if (!result.evidence.findings.empty())
        text += fmt::format("\n{}:\n{}", label(result), render_findings(result, terminal_));
    }
    for (const Result& result : results_) text += render_figures(result.remarks.figures, terminal_);
    return text;
  }

 private:
  using Columns = std::vector<Column>;
  // Whether it was measured, and how much work it did.
  using PeerGroup = std::pair<bool, std::pair<Index, Index>>;

  static PeerGroup peer_group_of(const Result& result) {
    return {result.time() != nullptr, result.work.amount()};
  }

  static Columns joined(const std::vector<Columns>& parts) {
    Columns all;
    for (const Columns& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
  }

  std::string label(const Result& result) const {
    Params swept = result.params;
    std::erase_if(swept, [&](const Param& param) { return find(fixed_, param.name) != nullptr; });
    return std::string(trim(result.variant + " " + to_string(swept)));
  }

  std::string status(const Result& result) const {
    if (result.status() == Status::fail) return terminal_.paint(Style::bad, "FAIL");
    if (result.is_unchecked()) return terminal_.paint(Style::notice, "unchecked");
    if (result.status() == Status::skipped) return terminal_.paint(Style::notice, "skip");
    // A user's kernel has no reference to pass; it can only run without a finding.
    const bool was_judged =
        result.evidence.check || std::ranges::any_of(result.evidence.findings, &Finding::expected);
    return terminal_.paint(Style::good, was_judged ? "pass" : "ran");
  }

  template <class Cell>
  Column column(std::string heading, Align align, Cell cell) const {
    Column filled{std::move(heading), align};
    for (const Result& result : results_) filled.cells.push_back(cell(result));
    return filled;
  }

  // A column of figures that only rows with a time have. Estimates are marked with a tilde.
  template <class Cell>
  Column timed(std::string heading, Cell cell) const {
    return column(std::move(heading), Align::right, [&](const Result& result) {
      const std::string text = result.has_speed() ? cell(result) : "";
      return result.estimate() != nullptr && !text.empty() ? "~" + text : text;
    });
  }

  Columns speed_columns() const {
    const bool is_estimated = first_ != nullptr && first_->estimate() != nullptr;
    const bool shows_bandwidth = std::ranges::any_of(
        results_, [](const Result& r) { return r.has_speed() && r.work.flops == 0; });
    const auto bytes = [=](const Result& r) { return shows_bandwidth ? r.work.bytes : 0; };
    const auto rate_text = [](const Result& r, Index amount) {
      return amount > 0 ? three_digits(r.rate_of(amount)) : "";
    };
    const auto of_peak = [&](const Result& r) {
      const GpuSpec& gpu = r.device ? r.device->gpu : gpu_;
      if (!r.work.has_peak || gpu.peak_bandwidth_gbs == 0 || !r.work.is_stated())
        return std::string();
      return percent(std::max(r.rate_of(bytes(r)) / gpu.peak_bandwidth_gbs,
                              r.rate_of(r.work.flops) / gpu.peak_gflops()));
    };
    const auto time_text = [](const Result& r) {
      return format_microseconds(r.microseconds()) +
             (r.time() != nullptr && r.time()->samples.size() != 1
                  ? fmt::format(" ±{:.1f}%", 100 * r.noise())
                  : "");
    };
    const auto limiter = [](const Result& r) {
      return std::string(r.estimate() != nullptr ? name_of(r.estimate()->limiter) : "");
    };

    return {column(results_.front().code.launches ? "kernel" : "variant", Align::left,
                   [&](const Result& r) { return label(r); }),
            column("check", Align::left, [&](const Result& r) { return status(r); }),
            column("launches", Align::right,
                   [](const Result& r) {
                     return r.code.launches ? std::to_string(*r.code.launches) : "";
                   }),
            timed(is_estimated ? "estimated\ntime" : "time", time_text),
            column("limited\nby", Align::left, limiter),
            timed("GB/s", [&](const Result& r) { return rate_text(r, bytes(r)); }),
            timed("GFLOP/s", [&](const Result& r) { return rate_text(r, r.work.flops); }),
            timed("of\npeak", of_peak)};
  }

  Column occupancy_column() const {
    return column("occupancy,\nits limit", Align::left, [](const Result& result) {
      if (result.first_kernel() == nullptr) return std::string();
      const Occupancy& first = result.first_kernel()->occupancy;
      return fmt::format("{:>4} {}", percent(first.theoretical), abbreviation_of(first.limiter));
    });
  }

  Column achieved_column() const {
    return column("achieved", Align::right, [](const Result& result) {
      const KernelReport* const first = result.first_kernel();
      return first != nullptr && first->occupancy.achieved ? percent(*first->occupancy.achieved)
                                                           : "";
    });
  }

  // Only rows that do the same work can be compared.
  Columns ratio_columns() const {
    const auto against = [&](const Result* other, const Result& r) {
      const bool has_peer =
          other != nullptr && other->work.matches(r.work) && peers_.at(peer_group_of(r)) > 1;
      return has_peer ? times_text(other->microseconds() / r.microseconds()) : "";
    };
    return {timed("speed\n-up", [&](const Result& r) { return against(first_, r); }),
            timed(baseline_ != nullptr ? "vs\n" + baseline_->variant : "",
                  [&](const Result& r) { return against(baseline_, r); })};
  }

  Columns counter_columns() const {
    CounterRows counters;
    for (const Result& result : results_) counters.push_back(result.counters());
    return joined({{sectors_column(counters), conflicts_column(counters, terminal_),
                    active_lanes_column(counters, terminal_)},
                   lab_columns(results_, terminal_)});
  }

  // Beside measured times, the counters must not pass for measurements.
  std::string counters_note() const {
    for (const Result& result : results_) {
      if (result.full_size && result.counted && result.counted->params != result.params) {
        return fmt::format(
            "Times are estimated from a sample of the blocks. The check and the counts are from a "
            "full run at {}",
            to_string(differing(result.counted->params, result.params)));
      }
      if (result.time() == nullptr || !result.counted) continue;
      return fmt::format(
          "Sectors, conflicts{} were counted by the emulator, at {}",
          result.role.watched.empty() ? " and lanes" : ", lanes and the other counters",
          to_string(without(result.counted->params, result.role.tuning)));
    }
    return "";
  }

  // Rows that have the same thing to say share one line.
  std::vector<std::string> notes() const {
    struct Remark {
      std::string text;
      const Result* about;
    };
    std::vector<Remark> remarks;
    for (const Result& result : results_) {
      // A whole program lists the mistakes of its host below.
      const bool is_told_below = result.failure() != nullptr &&
                                 result.failure()->cause == FailCause::finding &&
                                 !result.evidence.findings.empty();
      if (result.is_unchecked()) {
        remarks.push_back(
            {"only a sample of the blocks ran, so the time is estimated and the output is not "
             "checked. It was not run in full because " +
                 result.reason(),
             &result});
      } else if (!result.passed() && !is_told_below && !result.code.launches) {
        remarks.push_back({result.reason(), &result});
      }
      if (result.full_size && !result.full_size->doubt.empty())
        remarks.push_back(
            {"the estimate may be very inaccurate, since " + result.full_size->doubt, &result});
      if (result.device) remarks.push_back({"it ran on " + describe(*result.device), &result});
      for (const std::string& note : result.remarks.notes) remarks.push_back({note, &result});
    }

    std::vector<std::string> lines{counters_note()};
    std::erase(lines, "");
    for (const auto& alike : grouped_by(remarks, &Remark::text)) {
      std::vector<std::string> labels;
      for (const Remark& remark : alike) labels.push_back(label(*remark.about));
      const bool is_of_all = labels.size() == results_.size() && labels.size() > 1;
      lines.push_back((is_of_all ? "all" : listed(labels, "and")) + ": " + alike.front().text);
    }
    return lines;
  }

  Results results_;
  const GpuSpec& gpu_;
  const Terminal& terminal_;
  Params fixed_;
  std::map<PeerGroup, int> peers_;
  const Result* first_ = nullptr;
  const Result* baseline_ = nullptr;
};

}  // namespace

LadderTable tabulate(Results results, const DeviceInfo& device, const Terminal& terminal) {
  return Ladder(results, device, terminal).table();
}

std::string render_ladders(Results results, const DeviceInfo& device, const Terminal& terminal) {
  std::string text;
  while (!results.empty()) {
    const auto end = std::ranges::find_if(results, [&](const Result& result) {
      return result.lab != results.front().lab || result.problem() != results.front().problem();
    });
    text += "\n" + Ladder({results.begin(), end}, device, terminal).render();
    results = {end, results.end()};
  }
  return text;
}

std::string render_skipped_lab(const Result& first, const Terminal& terminal) {
  const std::string lead =
      terminal.paint(Style::bold, first.lab) + "  " + terminal.paint(Style::notice, "skipped: ");
  return "\n" + terminal.wrap(lead, first.reason(), 2);
}

}  // namespace gpulab
