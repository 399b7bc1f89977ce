#include "cli/running.hpp"

#include <fmt/chrono.h>

#include "core/text.hpp"
#include "report/csv.hpp"
#include "report/json.hpp"
#include "report/profile.hpp"
#include "report/progress.hpp"

namespace gpulab::cli {

Document start_document(const Arguments& arguments, const DeviceInfo& device) {
  return {.created = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
          .command = arguments.command_line,
          .seed = run_options(arguments).seed,
          .device = device};
}

bool run_rows(const std::vector<Row>& rows, Worker& worker, const RunOptions& options,
              std::vector<Result>& results) {
  ProgressBar progress(rows.size());
  try {
    for (std::size_t done = 0; done < rows.size(); ++done) {
      const Row& row = rows[done];
      const std::string doing =
          fmt::format("{} {} {}", row.lab, row.variant, to_string(row.params));
      results.push_back(worker.run(row, options, [&] { progress.show(done, doing); }));
    }
  } catch (const Interrupted&) {
    return false;
  }
  return true;
}

std::string render_details(const Result& result, const RunOptions& options,
                           const Terminal& terminal) {
  if (!options.by_line || result.status == Status::skipped) return "";
  return options.trace ? render_trace(result, *options.trace, terminal)
                       : render_profile(result, terminal);
}

bool nothing_ran(std::span<const Result> results) {
  return std::ranges::count(results, Status::skipped, &Result::status) == std::ssize(results);
}

ExitCode conclude(const Document& document, const Output& output, Context& context, bool finished) {
  const auto& results = document.results;
  if (nothing_ran(results)) {
    if (!finished) throw Interrupted("interrupted");
    const bool bad_value = results.front().skip_cause == SkipCause::value;
    throw Error(bad_value ? ExitCode::usage : ExitCode::machine,
                fmt::format("{} cannot run: {}",
                            results.size() == 1 ? results.front().variant : results.front().lab,
                            *results.front().reason));
  }
  context.documents.push_back(document);
  output.save_json(results_json(document));
  output.save_csv(results_csv(document));
  if (!finished)
    throw Interrupted("interrupted; kept {}", counted(std::ssize(results), "finished row"));
  return std::ranges::count(results, Status::fail, &Result::status) > 0 ? ExitCode::failed
                                                                        : ExitCode::ok;
}

}  // namespace gpulab::cli
