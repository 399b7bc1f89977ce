#include "cli/run_flags.hpp"

#include "cli/device_choice.hpp"
#include "cli/output.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"

namespace gpulab::cli {

Option strict_option() { return {"--strict", "", "Fail on a warning too", Takes::nothing}; }

Option counters_option() {
  return {"--counters", "", "On a GPU, also read its hardware counters", Takes::nothing};
}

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
       counters_option(),
       strict_option(),
       {"--once", "", "One untimed launch in an NVTX range, for ncu or compute-sanitizer",
        Takes::nothing}});
  return own;
}

std::vector<Option> with_trace_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--trace", "", "Follow one warp on the emulator, instruction by instruction",
               Takes::nothing},
              {"--trace-block", "N", "Its block, counted with x running fastest (default 0)"},
              {"--trace-warp", "N", "Its warp within the block (default 0)"},
              {"--trace-steps", "N", "How many instructions to follow (default 200)"}});
  return own;
}

RunOptions run_options(const Arguments& arguments) {
  RunOptions options{.once = arguments.has("--once"),
                     .is_strict = arguments.has("--strict"),
                     .counters = arguments.has("--counters"),
                     .counts_on_twin = !arguments.has("--no-counts"),
                     .other_orders = arguments.has("--other-orders")};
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
  if (std::ranges::any_of(arguments.options,
                          [](const auto& given) { return given.first.starts_with("--trace"); })) {
    const auto count = [&](const char* flag, const char* otherwise, Index min, Index max) {
      return parse_integer(flag, arguments.value(flag, otherwise), min, max);
    };
    options.trace = {count("--trace-block", "0", 0, max_grid.x), count("--trace-warp", "0", 0, 31),
                     count("--trace-steps", "200", 1, 100'000)};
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
  if (lab.variants.size() <= 1 || (!chosen.empty() && std::ranges::none_of(chosen, is_baseline))) {
    return;
  }
  std::vector<std::string> ours;
  for (const VariantSpec& variant : lab.variants) {
    if (!variant.baseline) ours.push_back(variant.id);
  }
  throw UsageError("choose one of {}'s own kernels with --variant: {}", lab.id, listed(ours, "or"));
}

}  // namespace gpulab::cli
