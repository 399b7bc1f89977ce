// The flags that the commands that run kernels have in common.
#pragma once

#include "cli/command.hpp"
#include "runner/plan.hpp"
#include "runner/run_options.hpp"

namespace gpulab::cli {

// `own`, followed by the options that every such command takes.
std::vector<Option> with_run_options(std::vector<Option> own);

std::vector<Option> with_trace_options(std::vector<Option> own);

Option strict_option();
Option counters_option();

RunOptions run_options(const Arguments& arguments);

// The variants and parameters that the user named.
Selection selection(const Arguments& arguments);

// For commands that look into one kernel: --variant must name variants of ours, unless there is
// only one.
void require_variant(const LabSpec& lab, const Arguments& arguments);

}  // namespace gpulab::cli
