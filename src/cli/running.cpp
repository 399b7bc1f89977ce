#include "cli/running.hpp"

#include <fmt/chrono.h>

#include "cli/learner.hpp"
#include "core/text.hpp"
#include "os/interrupt.hpp"
#include "results/formats/csv.hpp"
#include "results/formats/json_writer.hpp"
#include "terminal/layout/progress_bar.hpp"
#include "terminal/views/profile.hpp"
#include "worker/compiling_ahead.hpp"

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
  const std::jthread compiler = compile_ahead(worker.course(), rows, worker.device());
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
  if (!options.by_line || nothing_ran({&result, 1})) return "";
  return options.trace ? render_trace(result, *options.trace, terminal)
                       : render_profile(result, terminal);
}

bool nothing_ran(std::span<const Result> results) {
  return std::ranges::all_of(results, [](const Result& result) {
    return result.skip() != nullptr && !result.is_unchecked();
  });
}

void throw_interrupted(const Document& kept) {
  throw Interrupted("interrupted; kept " + counted(std::ssize(kept.results), "finished row"));
}

Ending conclude(const Document& document, const Output& output, Context& context, bool finished) {
  const auto& results = document.results;
  if (nothing_ran(results)) {
    if (!finished) throw Interrupted();
    const Result& first = results.front();
    throw_error(first.skip()->cause == SkipCause::value ? ErrorKind::usage : ErrorKind::machine,
                fmt::format("{} cannot run: {}", results.size() == 1 ? first.variant : first.lab,
                            first.reason()));
  }
  context.documents.push_back(document);
  remember(document);
  output.save_json(results_json(document));
  output.save_csv(results_csv(document));
  if (!finished) throw_interrupted(document);
  return std::ranges::count(results, Status::fail, &Result::status) > 0 ? Ending::failed
                                                                        : Ending::passed;
}

}  // namespace gpulab::cli
