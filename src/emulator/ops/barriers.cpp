// Barriers of a block, and fences.
#include "emulator/block.hpp"
#include "emulator/ops/ordering.hpp"
#include "emulator/ops/table.hpp"

namespace gpulab::emulator {
namespace {

using Tally = u32 (*)(u32 yes, u32 voters);

Action decode_barrier(Reader& reader, bool waits, Tally tally) {
  reader.take("cta");
  const BarrierRequest fixed{
      .is_aligned = reader.take("aligned") || reader.instruction().opcode == "bar",
      .waits = waits,
      .tally = tally,
      .result = tally != nullptr ? reader.result() : sink};
  const Reg zero = reader.names().constant(0);
  const Reg id = reader.source(ptx::Type::u32);
  const bool names_count = reader.operands_left() > (tally != nullptr ? 1 : 0);
  const Reg threads = names_count ? reader.source(ptx::Type::u32) : zero;
  const Reg votes = tally != nullptr ? reader.source(ptx::Type::pred) : zero;

  return [=](Warp& warp) {
    BarrierRequest request = fixed;
    request.id = warp.read<u32>(id)[first_lane(warp.active())];
    request.threads = warp.read<u32>(threads)[first_lane(warp.active())];
    request.votes = warp.read_mask(votes) & warp.active();
    ++warp.launch().counters[warp.pc()].barriers;
    warp.block().arrive(warp, request);
  };
}

void barrier(OpcodeTable& table, const std::string& form, bool waits, Tally tally = nullptr) {
  for (const char* opcode : {"bar.", "barrier."}) {
    table.add(opcode + form, [=](Reader& reader) { return decode_barrier(reader, waits, tally); });
  }
}

Action decode_fence(Reader& reader) {
  reader.take_any({"sc", "acq_rel", "release"});
  const bool releases = !reader.take("acquire");
  return [=, scope = take_scope(reader)](Warp& warp) {
    warp.launch().notify(&Observer::acquired, warp, warp.active());
    if (releases) warp.launch().notify(&Observer::fenced, warp, warp.active(), scope);
  };
}

}  // namespace

void add_barrier_ops(OpcodeTable& table) {
  barrier(table, "sync", true);
  barrier(table, "arrive", false);
  barrier(table, "red.popc.u32", true, [](u32 yes, u32) { return yes; });
  barrier(table, "red.and.pred", true, [](u32 yes, u32 voters) -> u32 { return yes == voters; });
  barrier(table, "red.or.pred", true, [](u32 yes, u32) -> u32 { return yes != 0; });

  // For a cluster of one block.
  table.add("barrier.cluster.arrive", [](Reader& reader) -> Action {
    reader.take("aligned");
    return [](Warp& /*warp*/) {};
  });
  table.add("barrier.cluster.wait", [](Reader& reader) -> Action {
    return [request = BarrierRequest{.is_aligned = reader.take("aligned")}](Warp& warp) {
      warp.block().arrive(warp, request);
    };
  });
  // Copies and barriers have no path of their own to memory here.
  table.add("fence.proxy.async", [](Reader& reader) -> Action {
    reader.take_space();
    return [](Warp& /*warp*/) {};
  });
  table.add("membar", decode_fence);
  table.add("fence", decode_fence);
}

}  // namespace gpulab::emulator
