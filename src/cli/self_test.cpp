#include "cli/self_test.hpp"

#include "cli/device_choice.hpp"
#include "cli/running.hpp"
#include "core/text.hpp"
#include "results/formats/json_writer.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

std::filesystem::path unused_name() {
  std::filesystem::path path = "gpulab-self-test.json";
  for (int number = 2; exists(path); ++number)
    path = fmt::format("gpulab-self-test-{}.json", number);
  return path;
}

// False if it was interrupted.
bool run_lab(const LabSpec& lab, Worker& worker, std::vector<Result>& results) {
  for (const std::string& sizes : lab.awkward_sizes) {
    if (!run_rows(plan(lab, selection_of(sizes), Scale::small), worker,
                  {.once = true, .reviews = false}, results))
      return false;
  }
  return run_rows(
      worker.device().measures_time() ? plan(lab, {}, Scale::full) : plan_for_emulator(lab, {}),
      worker, {}, results);
}

}  // namespace

Ending self_test(const Arguments& arguments, Context& context) {
  const std::filesystem::path file = unused_name();
  require_writable(file);
  Arguments on_card = arguments;
  on_card.options.try_emplace("--device", std::vector<std::string>{"cuda"});
  Worker& worker = open_device(on_card, context);
  Document document = start_document(arguments, worker.device());
  say("\n{}", device_heading(document.device));

  const Terminal terminal = Terminal::of(stdout);
  bool finished = true;
  for (const LabSpec& lab : context.course->labs) {
    if (lab.variants.empty()) continue;
    const std::size_t first = document.results.size();
    finished = run_lab(lab.sized_for(document.device.gpu), worker, document.results);
    const auto rows = std::span(document.results).subspan(first);
    const auto count = [&](Status status) {
      return std::ranges::count(rows, status, &Result::status);
    };
    say("{} {:20} {} passed, {} failed, {} skipped\n",
        count(Status::fail) > 0 ? terminal.paint(Style::bad, "FAIL")
                                : terminal.paint(Style::good, "ok  "),
        lab.id, count(Status::pass), count(Status::fail), count(Status::skipped));
    if (!finished) break;
  }
  write_file(file, results_json(document));
  say("Wrote {}. It names the GPU, the driver and the toolkit, and has each row's result.\n",
      file.string());
  if (!finished) throw_interrupted(document);
  return std::ranges::count(document.results, Status::fail, &Result::status) > 0 ? Ending::failed
                                                                                 : Ending::passed;
}

}  // namespace gpulab::cli
