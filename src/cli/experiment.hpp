// What the commands that run kernels have in common.
#pragma once

#include "cli/context.hpp"
#include "cli/output.hpp"

namespace gpulab::cli {

// `own`, followed by the options that every such command takes.
std::vector<Option> with_run_options(std::vector<Option> own);

std::vector<Option> with_trace_options(std::vector<Option> own);

RunOptions run_options(const Arguments& arguments);

// The variants and parameters that the user named.
Selection selection(const Arguments& arguments);

// For commands that look into one kernel: --variant must name rungs of ours, unless there is only
// one.
void require_variant(const LabSpec& lab, const Arguments& arguments);

Document start_document(const Arguments& arguments, const DeviceInfo& device);

// Appends a result for each row. False if it was interrupted.
bool run_rows(const std::vector<Row>& rows, Worker& worker, const RunOptions& options,
              std::vector<Result>& results);

// The trace or the profile, if `options` asked for one.
std::string render_details(const Result& result, const RunOptions& options,
                           const Terminal& terminal);

// Whether every row was skipped.
bool nothing_ran(std::span<const Result> results);

// Keeps and saves the results, and gives the exit code. If nothing ran, it throws the reason.
ExitCode conclude(const Document& document, const Output& output, Context& context,
                  bool finished = true);

}  // namespace gpulab::cli
