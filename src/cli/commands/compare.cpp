#include "cli/command.hpp"
#include "cli/output.hpp"
#include "results/formats/json_reader.hpp"
#include "terminal/views/comparison.hpp"

namespace gpulab::cli {
namespace {

Ending compare(const Arguments& arguments, Context& /*context*/) {
  const Document before = read_results(arguments.value("A"));
  const Document after = read_results(arguments.value("B"));
  const std::string text = render_comparison(before, after, Rows::all, Terminal::of(stdout));
  if (text.empty()) {
    throw UsageError(
        "{} and {} have no variant in common; one starts with {}, and the other with {}",
        arguments.value("A"), arguments.value("B"), before.results.front().lab,
        after.results.front().lab);
  }
  say("{}", text);
  return Ending::passed;
}

}  // namespace

Command compare_command() {
  return {.name = "compare",
          .summary = "What changed between two saved results, beyond noise",
          .options = {{.name = "A", .help = "The earlier results", .required = true},
                      {.name = "B", .help = "The later ones", .required = true}},
          .run = compare};
}

}  // namespace gpulab::cli
