#include "cli/experiment.hpp"

#include <fmt/chrono.h>

#include "cli/device_choice.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "report/csv.hpp"
#include "report/json.hpp"

namespace gpulab::cli {

std::vector<Option> with_run_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {device_option(),
       gpu_option(),
       json_option(),
       csv_option(),
       {"--seed", "N", "Seeds the random input (default 1)"},
       {"--cache", "STATE", "cold (the default) evicts L2 before each sample; warm does not"},
       {"--timeout", "SECONDS", "How long a kernel may run (default 60)"},
       {"--once", "", "One untimed launch in an NVTX range, for ncu or compute-sanitizer",
        Takes::nothing}});
  return own;
}

RunOptions run_options(const Arguments& arguments) {
  RunOptions options{.once = arguments.has("--once")};
  if (arguments.has("--seed")) {
    options.seed = parse_integer("--seed", arguments.value("--seed"), 0, Index{1} << 53);
  }
  if (arguments.has("--cache")) {
    const auto cache = from_name<Cache>(lowercase(arguments.value("--cache")));
    if (!cache) throw UsageError("--cache {} is neither cold nor warm", arguments.value("--cache"));
    options.cache = *cache;
  }
  if (arguments.has("--timeout")) {
    options.timeout_seconds = parse_number(arguments.value("--timeout")).value_or(0);
    if (options.timeout_seconds <= 0 || options.timeout_seconds > 1e6) {
      throw UsageError("--timeout {} must be a number of seconds above 0 and up to 1e6",
                       arguments.value("--timeout"));
    }
  }
  return options;
}

Selection selection(const Arguments& arguments) {
  Selection chosen{.params = arguments.lab_params};
  if (arguments.has("--variant")) {
    for (const std::string& name : split(arguments.value("--variant"), ',')) {
      chosen.variants.emplace_back(trim(name));
    }
  }
  return chosen;
}

void require_variant(const LabSpec& lab, const Arguments& arguments) {
  const auto chosen = selection(arguments).variants;
  const auto is_baseline = [&](const std::string& name) { return lab.variant(name).baseline; };
  if (lab.variants.size() == 1 || (!chosen.empty() && std::ranges::none_of(chosen, is_baseline))) {
    return;
  }
  std::vector<std::string> ours;
  for (const VariantSpec& variant : lab.variants) {
    if (!variant.baseline) ours.push_back(variant.id);
  }
  throw UsageError("choose one of {}'s own kernels with --variant: {}", lab.id, listed(ours, "or"));
}

Document start_document(const Arguments& arguments, const DeviceInfo& device) {
  return {.created = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
          .command = arguments.command_line,
          .seed = run_options(arguments).seed,
          .device = device};
}

bool nothing_ran(std::span<const Result> results) {
  return std::ranges::count(results, Status::skipped, &Result::status) == std::ssize(results);
}

ExitCode conclude(const Document& document, const Output& output) {
  const auto& results = document.results;
  if (!results.empty() && nothing_ran(results)) {
    const bool bad_value = results.front().skip_cause == SkipCause::value;
    throw Error(bad_value ? ExitCode::usage : ExitCode::machine,
                fmt::format("{} cannot run: {}",
                            results.size() == 1 ? results.front().variant : results.front().lab,
                            *results.front().reason));
  }
  output.save_json(results_json(document));
  output.save_csv(results_csv(document));
  return std::ranges::count(results, Status::fail, &Result::status) > 0 ? ExitCode::failed
                                                                        : ExitCode::ok;
}

}  // namespace gpulab::cli
