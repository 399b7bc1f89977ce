// From rows to results, and from results to files and an ending.
#pragma once

#include "cli/context.hpp"
#include "cli/output.hpp"
#include "cli/run_flags.hpp"

namespace gpulab::cli {

Document start_document(const Arguments& arguments, const DeviceInfo& device);

// Appends a result for each row. False if it was interrupted.
bool run_rows(const std::vector<Row>& rows, Worker& worker, const RunOptions& options,
              std::vector<Result>& results);

// The trace or the profile, if `options` asked for one.
std::string render_details(const Result& result, const RunOptions& options,
                           const Terminal& terminal);

// Whether every row was skipped.
bool nothing_ran(std::span<const Result> results);

// For a command that was interrupted, once it has saved what it had.
[[noreturn]] void throw_interrupted(const Document& kept);

// Keeps and saves the results, and tells how the command ends. If nothing ran, it throws the
// reason.
Ending conclude(const Document& document, const Output& output, Context& context,
                bool finished = true);

}  // namespace gpulab::cli
