#include "report/ladder.hpp"

#include <algorithm>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "report/counter_columns.hpp"
#include "report/figures.hpp"
#include "report/findings.hpp"
#include "report/lab_columns.hpp"
#include "report/table.hpp"

namespace gpulab {
namespace {

using Results = std::span<const Result>;

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string ratio(double value) { return value < 0.005 ? "<.01×" : three_digits(value) + "×"; }

// The variants of one problem.
class Ladder {
 public:
  Ladder(Results results, const DeviceInfo& device, const Terminal& terminal)
      : results_(results),
        gpu_(device.gpu),
        is_estimated_(device.kind == DeviceKind::emulator),
        terminal_(terminal) {
    for (const Result& result : results) {
      for (const Param& param : result.params) {
        if (!is_swept(param) && find(fixed_, param.name) == nullptr) fixed_.push_back(param);
      }
      if (result.microseconds() && first_ == nullptr) first_ = &result;
      if (result.time && result.baseline && first_ != &result) baseline_ = &result;
    }
  }

  LadderTable table() const { return {fixed_, speed_columns(), counter_columns(), notes()}; }

  std::string render() const {
    auto columns = speed_columns();
    for (Column& column : counter_columns()) columns.push_back(std::move(column));
    const std::string title = terminal_.paint(Style::bold, results_.front().lab);
    std::string text = terminal_.wrap(title + (fixed_.empty() ? "" : "  "), to_string(fixed_), 2) +
                       render_table(columns, terminal_);
    for (const std::string& note : notes()) text += terminal_.wrap("  ", note, 4);
    for (const Result& result : results_) {
      if (!result.findings.empty())
        text += fmt::format("\n{}:\n{}", label(result), render_findings(result, terminal_));
    }
    for (const Result& result : results_) text += render_figures(result.figures, terminal_);
    return text;
  }

 private:
  bool is_swept(const Param& param) const {
    return std::ranges::any_of(results_, [&](const Result& other) {
      const Value* value = find(other.params, param.name);
      return value != nullptr && *value != param.value;
    });
  }

  std::string label(const Result& result) const {
    Params swept = result.params;
    std::erase_if(swept, [&](const Param& param) { return find(fixed_, param.name) != nullptr; });
    return std::string(trim(result.variant + " " + to_string(swept)));
  }

  std::string status(const Result& result) const {
    // A user's kernel has no reference to pass; it can only run without a finding.
    if (result.status == Status::pass)
      return terminal_.paint(Style::good,
                             result.check || !result.findings.empty() ? "pass" : "ran");
    if (result.status == Status::fail) return terminal_.paint(Style::bad, "FAIL");
    return terminal_.paint(Style::notice, "skip");
  }

  // Of the first launch, which does most of the work.
  static std::string occupancy(const Result& result) {
    if (result.kernels.empty()) return "";
    constexpr std::array limiters{"warps", "regs", "smem", "blocks"};
    const Occupancy& first = result.kernels.front().occupancy;
    return fmt::format("{:>4} {}", percent(first.theoretical),
                       limiters[static_cast<std::size_t>(first.limiter)]);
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
      const std::string text = result.microseconds() ? cell(result, *result.microseconds()) : "";
      return is_estimated_ && !text.empty() ? "~" + text : text;
    });
  }

  std::vector<Column> speed_columns() const {
    const bool shows_bandwidth = std::ranges::any_of(
        results_, [](const Result& r) { return r.microseconds() && r.work.flops == 0; });
    const auto rate = [](Index amount, double us) {
      return static_cast<double>(amount) / us / 1e3;
    };
    const auto rate_text = [=](Index amount, double us) {
      return amount > 0 ? three_digits(rate(amount, us)) : "";
    };
    const auto of_peak = [&](const Result& r, double us) {
      const GpuSpec& gpu = r.device ? r.device->gpu : gpu_;
      if (!r.work.has_peak || gpu.peak_bandwidth_gbs == 0 || !r.work.is_stated())
        return std::string();
      return percent(std::max(rate(shows_bandwidth ? r.work.bytes : 0, us) / gpu.peak_bandwidth_gbs,
                              rate(r.work.flops, us) / gpu.peak_gflops()));
    };
    // Only rows that do the same work can be compared.
    const auto against = [&](const Result* other, const Result& r) {
      const auto peers = std::ranges::count_if(results_, [&](const Result& peer) {
        return peer.time.has_value() == r.time.has_value() && peer.work.matches(r.work);
      });
      return other != nullptr && other->work.matches(r.work) && peers > 1
                 ? ratio(*other->microseconds() / *r.microseconds())
                 : "";
    };
    return {
        column("variant", Align::left, [&](const Result& r) { return label(r); }),
        column("check", Align::left, [&](const Result& r) { return status(r); }),
        timed(is_estimated_ ? "estimated\ntime" : "time",
              [](const Result& r, double us) {
                return format_microseconds(us) +
                       (r.time ? fmt::format(" ±{:.1f}%", 100 * r.time->noise) : "");
              }),
        column("limited\nby", Align::left,
               [](const Result& r) {
                 return std::string(r.estimate ? name_of(r.estimate->limiter) : "");
               }),
        timed("GB/s", [&](const Result& r,
                          double us) { return rate_text(shows_bandwidth ? r.work.bytes : 0, us); }),
        timed("GFLOP/s", [&](const Result& r, double us) { return rate_text(r.work.flops, us); }),
        timed("of\npeak", of_peak),
        column("occupancy,\nits limit", Align::left, occupancy),
        timed("speed\n-up", [&](const Result& r, double) { return against(first_, r); }),
        timed(baseline_ != nullptr ? "vs\n" + baseline_->variant : "",
              [&](const Result& r, double) { return against(baseline_, r); }),
    };
  }

  std::vector<Column> counter_columns() const {
    CounterRows counters;
    for (const Result& result : results_) counters.push_back(result.counters);
    std::vector<Column> all{sectors_column(counters), conflicts_column(counters, terminal_),
                            active_lanes_column(counters, terminal_)};
    for (Column& own : lab_columns(results_, terminal_)) all.push_back(std::move(own));
    return all;
  }

  // Beside measured times, the counters must not pass for measurements.
  std::string counters_note() const {
    const auto counted =
        std::ranges::find_if(results_, [](const Result& r) { return r.time && r.counters; });
    if (counted == results_.end()) return "";
    return fmt::format("Sectors, conflicts{} were counted by the emulator, at {}",
                       counted->watched.empty() ? " and lanes" : ", lanes and the other counters",
                       to_string(without(*counted->counters_params, counted->tuning)));
  }

  // Rows that have the same thing to say share one line.
  std::vector<std::string> notes() const {
    std::vector<std::pair<std::string, std::vector<std::string>>> remarks;
    const auto remark = [&](const Result& result, const std::string& text) {
      auto known = std::ranges::find(remarks, text, [](const auto& entry) { return entry.first; });
      if (known == remarks.end()) known = remarks.insert(known, {text, {}});
      known->second.push_back(label(result));
    };

    for (const Result& result : results_) {
      if (result.reason && result.findings.empty()) remark(result, *result.reason);
      if (result.device) remark(result, "it ran on " + describe(*result.device));
      for (const std::string& note : result.notes) remark(result, note);
    }
    std::vector<std::string> lines{counters_note()};
    std::erase(lines, "");
    for (const auto& [said, labels] : remarks) {
      const std::string who =
          labels.size() == results_.size() && labels.size() > 1 ? "all" : listed(labels, "and");
      lines.push_back(fmt::format("{}: {}", who, said));
    }
    return lines;
  }

  Results results_;
  const GpuSpec& gpu_;
  bool is_estimated_;
  const Terminal& terminal_;
  Params fixed_;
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
  return "\n" + terminal.wrap(lead, *first.reason, 2);
}

std::string describe(const DeviceInfo& device) {
  if (device.kind == DeviceKind::cuda) return describe(device.gpu);
  if (device.kind == DeviceKind::opencl) {
    return fmt::format("{} (OpenCL by {}, {}, {} compute units)", device.gpu.name, device.toolkit,
                       device.is_gpu ? "a GPU" : "not a GPU", device.gpu.sm_count);
  }
  return fmt::format("Emulated {}; ~ marks an estimate", describe(device.gpu));
}

std::string describe(const GpuSpec& gpu) {
  return fmt::format("{} ({}, {} SMs, {:.0f} GB/s)", gpu.name, gpu.arch(), gpu.sm_count,
                     gpu.peak_bandwidth_gbs);
}

}  // namespace gpulab
