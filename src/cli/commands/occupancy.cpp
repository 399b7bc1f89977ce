#include "cli/device_choice.hpp"
#include "cli/output.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "results/formats/json_writer.hpp"
#include "terminal/layout/table.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

std::string render_limits(const GpuSpec& gpu, const BlockNeeds& needs, const Terminal& terminal) {
  const Index warps = ceil_div(needs.threads, warp_size);
  Column allowed{"blocks that\nit allows", Align::right};
  for (const int blocks : block_limits(gpu, needs)) {
    allowed.cells.push_back(blocks == no_limit ? "any" : std::to_string(blocks));
  }
  Column marks{.cells = {4, ""}};
  marks.cells[static_cast<std::size_t>(calculate_occupancy(gpu, needs).limiter)] =
      terminal.paint(Style::notice, "<- the limit");

  const auto figures = [](auto... each) { return std::vector{std::to_string(each)...}; };
  Column has{"an SM\nhas", Align::right,
             figures(gpu.max_warps_per_sm(), registers_per_sm, gpu.shared_per_sm)};
  has.cells.push_back(allowed.cells.back());
  return render_table(
      {{"resource", Align::left, {"warps", "registers", "shared memory", "block slots"}},
       {"a block\nasks for", Align::right,
        figures(warps, warps * warp_size * needs.registers_per_thread, needs.shared_bytes, 1)},
       has,
       allowed,
       marks},
      terminal);
}

Ending calculate(const Arguments& arguments, Context& /*context*/) {
  const Output output(arguments);
  const auto amount = [&](const std::string& flag, const char* otherwise, Index min, Index max) {
    return parse_integer(flag, arguments.value(flag, otherwise), min, max);
  };
  const Dim3 block = parse_shape("--block", arguments.value("--block"));
  require_block_fits(block);
  BlockNeeds needs{block.count(), amount("--registers", "32", 1, max_registers_per_thread)};
  const GpuSpec gpu = target_gpu(arguments);
  needs.shared_bytes = amount("--shared", "0", 0, gpu.max_shared_per_block);

  const Occupancy occupancy = calculate_occupancy(gpu, needs);
  const std::string verdict = fmt::format(
      "Occupancy {:.0f}%: {}, {} of {} warps on each SM", 100 * occupancy.theoretical,
      counted(occupancy.blocks_per_sm, "block"),
      occupancy.blocks_per_sm * ceil_div(needs.threads, warp_size), gpu.max_warps_per_sm());
  output.print(fmt::format("{}\n\n{}\n{}\n", describe(gpu),
                           render_limits(gpu, needs, output.terminal()),
                           output.terminal().paint(Style::bold, verdict)));
  output.print(output.terminal().wrap(
      "",
      "Registers and shared memory are allocated in fixed units, and the system keeps a little "
      "shared memory for each block, so a limit can be lower than a simple division suggests.",
      0));
  output.save_json(occupancy_json(gpu, needs));
  return Ending::passed;
}

}  // namespace

Command occupancy_command() {
  return {
      .name = "occupancy",
      .summary = "How many blocks fit on an SM, and what limits them",
      .options = {{"--block", "N", "Threads in a block, such as 256 or 16x16", Takes::value, true},
                  {"--registers", "N", "Registers a thread (default 32)"},
                  {"--shared", "BYTES", "Shared memory a block (default 0)"},
                  gpu_option(),
                  json_option()},
      .run = calculate};
}

}  // namespace gpulab::cli
