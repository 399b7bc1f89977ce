#include "results/result.hpp"

#include <algorithm>
#include <map>

namespace gpulab {
namespace {

template <class Speed>
const Speed* speed_in(const Outcome& outcome) {
  const auto* const passed = std::get_if<Passed>(&outcome);
  return passed == nullptr ? nullptr : std::get_if<Speed>(&passed->speed);
}

void show_full_size(Result& row) {
  if (!row.full_size) return;
  const FullSize& full = *row.full_size;
  row.params = full.params;
  row.work = full.work;
  row.code.kernels = full.kernels;
  if (row.passed()) std::get<Passed>(row.outcome).speed = full.estimate;
}

}  // namespace

const Diagnosis* Result::diagnosis() const {
  const Failed* const failed = failure();
  return failed != nullptr && failed->diagnosis ? &*failed->diagnosis : nullptr;
}

const Timing* Result::time() const { return speed_in<Timing>(outcome); }

const Estimate* Result::estimate() const {
  return full_size && is_unchecked() ? &full_size->estimate : speed_in<Estimate>(outcome);
}

const KernelReport* Result::first_kernel() const {
  return code.kernels.empty() ? nullptr : &code.kernels.front();
}

std::string Result::reason() const {
  if (failure() != nullptr) return failure()->reason;
  return skip() != nullptr ? skip()->reason : "";
}

std::span<const Metric> Result::metrics() const {
  if (!passed()) return {};
  return std::get<Passed>(outcome).metrics;
}

std::optional<double> Result::metric(std::string_view name) const {
  const auto all = metrics();
  const auto found = std::ranges::find(all, name, &Metric::name);
  return found == all.end() ? std::nullopt : std::optional(found->value);
}

double Result::microseconds() const {
  if (time() != nullptr) return time()->median;
  return estimate() != nullptr ? estimate()->time_us : 0;
}

double Result::rate_of(Index amount) const {
  return has_speed() ? static_cast<double>(amount) / microseconds() / 1e3 : 0;
}

std::optional<double> Result::measured_rate_of(Index amount) const {
  return time() != nullptr && amount > 0 ? std::optional(rate_of(amount)) : std::nullopt;
}

void Result::end_as(Outcome final_outcome) {
  outcome = std::move(final_outcome);
  if (!passed()) remarks.figures.clear();
  full_size.reset();
}

std::vector<Result> at_full_size(std::span<const Result> results) {
  std::vector<Result> shown(results.begin(), results.end());
  // A row that failed or was skipped stays in the table of its problem.
  std::map<std::string, Params> full_problems;
  const auto problem_of = [](const Result& row) {
    return row.lab + " " + to_string(row.problem());
  };
  for (const Result& row : results) {
    if (row.full_size)
      full_problems[problem_of(row)] = without(row.full_size->params, row.role.tuning);
  }
  for (Result& row : shown) {
    if (const auto problem = full_problems.find(problem_of(row)); problem != full_problems.end()) {
      for (auto& [name, value] : row.params) {
        if (const Value* const full = find(problem->second, name)) value = *full;
      }
    }
    show_full_size(row);
  }
  return shown;
}

}  // namespace gpulab
