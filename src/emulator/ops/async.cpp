// cp.async, and the mbarrier objects that threads and copies arrive at.
//
// A copy lands only when it is waited for, and until then any use of its target is a race.
#include <algorithm>

#include "emulator/block.hpp"
#include "emulator/ops/ordering.hpp"
#include "emulator/ops/table.hpp"

namespace gpulab::emulator {
namespace {

using ptx::Space;
using ptx::Type;

void announce_issue(Warp& warp, const Lanes<Address>& targets, u32 width, LaneMask lanes, Pc pc) {
  const Intent intent{
      .space = Space::shared, .kind = AccessKind::store, .width = width, .stage = Stage::issued};
  Transfer(warp, intent, targets, lanes, pc).announce();
}

Action decode_copy(Reader& reader) {
  reader.take_one({"ca", "cg"});
  reader.take_any({"L2::64B", "L2::128B", "L2::256B"});
  reader.require(reader.take_space() == Space::shared && reader.take_space() == Space::global,
                 "these state spaces");
  const Place to = reader.place();
  const Place from = reader.place();
  const auto width = static_cast<u32>(reader.next().value);
  reader.require(width == 4 || width == 8 || width == 16, "a copy of this size");

  // The last operand is how many bytes to read, or a predicate that says to read none.
  const bool has_last = reader.operands_left() > 0;
  const bool is_predicate =
      has_last && reader.names().is_predicate(reader.peek().name, reader.instruction().scope);
  const Reg last = has_last ? reader.source(Type::u32) : reader.names().constant(width);

  return [=](Warp& warp) {
    auto sizes = warp.read<u32>(last);
    for (u32& size : sizes) size = is_predicate ? (size != 0 ? 0 : width) : std::min(size, width);
    const LaneMask whole = warp.active() & lanes_where([&](int i) { return sizes[i] == width; });

    PendingCopy copy{warp.pc(), warp.active(), width, warp.committed_groups, to.addresses(warp),
                     {}};
    const auto read = [&](LaneMask lanes, u32 start, u32 bytes) {
      auto addresses = from.addresses(warp);
      for (Address& address : addresses) address += start;
      Transfer transfer(warp, {Space::global, AccessKind::load, bytes}, addresses, lanes,
                        warp.pc());
      for (const int lane : each(lanes)) {
        for (u32 k = 0; k < bytes; ++k) copy.bytes[lane][start + k] = transfer.get<u8>(lane, k);
      }
      transfer.announce();
    };
    read(whole, 0, width);
    for (u32 k = 0; k < width && whole != warp.active(); ++k) {
      read(warp.active() & ~whole & lanes_where([&](int i) { return k < sizes[i]; }), k, 1);
    }
    announce_issue(warp, copy.to, width, copy.lanes, copy.pc);
    warp.pending_copies.push_back(copy);
  };
}

void commit(Warp& warp) {
  for (const int lane : each(warp.active())) ++warp.committed_groups[lane];
}

// Lands the active lanes' copies, except those of their latest groups.
void land_copies(Warp& warp, s64 groups_to_spare, bool stay_in_flight = false) {
  for (PendingCopy& copy : warp.pending_copies) {
    const LaneMask due = copy.lanes & warp.active() & lanes_where([&](int i) {
                           return s64{warp.committed_groups[i] - copy.group[i]} > groups_to_spare;
                         });
    Transfer transfer(warp,
                      {.space = Space::shared,
                       .kind = AccessKind::store,
                       .width = copy.width,
                       .stage = Stage::landed},
                      copy.to, due, copy.pc);
    for (const int lane : each(due)) {
      for (u32 k = 0; k < copy.width; ++k) transfer.put(lane, copy.bytes[lane][k], k);
    }
    transfer.announce();
    if (stay_in_flight) announce_issue(warp, copy.to, copy.width, due, copy.pc);
    copy.lanes &= ~due;
  }
  std::erase_if(warp.pending_copies, [](const PendingCopy& copy) { return copy.lanes == 0; });
}

constexpr s64 uncommitted_too = -1;

// An mbarrier's 64 bits are opaque, so this layout is ours.
struct Mbarrier {
  s32 bytes_to_come;
  u16 pending;
  u16 expected : 15;
  u16 phase : 1;

  void arrive(u32 count, s32 more_bytes = 0) {
    pending -= count;
    bytes_to_come += more_bytes;
    if (pending != 0 || bytes_to_come != 0) return;
    pending = expected;
    phase ^= 1;
  }
};

// Gives each lane's result, and may change the barrier.
using MbarrierStep = u64 (*)(Mbarrier& barrier, u64 operand);

Action on_mbarrier(Reader& reader, AccessKind kind, Reg result, MbarrierStep step) {
  const MemoryOrder order(reader);
  const Intent intent{reader.take_space(), kind, sizeof(Mbarrier), Strength::device, true};
  const Place place = reader.place();
  const Reg operand =
      reader.operands_left() > 0 ? reader.source(Type::b64) : reader.names().constant(1);
  if (reader.operands_left() > 0) reader.source(Type::u32);  // How long try_wait may sleep.

  return [=](Warp& warp) {
    if (kind == AccessKind::atomic)
      warp.launch().notify(&Observer::fenced, warp, warp.active(), order.scope);
    const auto addresses = place.addresses(warp);
    auto values = warp.read<u64>(operand);
    Transfer transfer(warp, intent, addresses);
    for (const int lane : each(warp.active())) {
      auto barrier = transfer.get<Mbarrier>(lane);
      values[lane] = step(barrier, values[lane]);
      transfer.put(lane, barrier);
    }
    warp.write(result, values);
    transfer.announce();
    for (const int lane : each(kind == AccessKind::load ? warp.active() : 0)) {
      if (values[lane] != 0)
        warp.launch().notify(&Observer::phase_awaited, warp, static_cast<u32>(addresses[lane]));
    }
  };
}

void mbarrier(OpcodeTable& table, const std::string& form, AccessKind kind, MbarrierStep step) {
  table.add("mbarrier." + form + ".b64", [=](Reader& reader) {
    return on_mbarrier(reader, kind,
                       reader.peek().kind == ptx::Operand::Kind::address ? sink : reader.result(),
                       step);
  });
}

// The bytes move at once, so the arrival that stands for them has only to be counted, and that
// only if the barrier was set up to expect it.
Action decode_copy_arrival(Reader& reader) {
  const MbarrierStep counted = [](Mbarrier& barrier, u64) { return barrier.arrive(1), u64{0}; };
  const MbarrierStep uncounted = [](Mbarrier&, u64) { return u64{0}; };
  const Action arrive =
      on_mbarrier(reader, AccessKind::atomic, sink, reader.take("noinc") ? counted : uncounted);
  const Place barrier{reader.op().addresses.front(), reader.instruction().operands.front().value};
  return [=](Warp& warp) {
    land_copies(warp, uncommitted_too, true);
    warp.launch().notify(&Observer::copies_tied, warp, warp.active(),
                         static_cast<u32>(barrier.addresses(warp)[first_lane(warp.active())]));
    arrive(warp);
  };
}

// Its bytes move at once, and it tells the barrier how many bytes it brought.
Action decode_bulk_copy(Reader& reader) {
  constexpr u32 piece = 16;
  reader.take_one({"shared::cluster", "shared::cta"});
  const Place to = reader.place();
  const Place from = reader.place();
  const Reg size = reader.source(Type::u32);
  const Place barrier = reader.place();
  return [=](Warp& warp) {
    for (const int lane : each(warp.active())) {
      const u32 bytes = warp.read<u32>(size)[lane];
      if (bytes > warp.block().shared().size())
        warp.halt(FindingKind::out_of_bounds,
                  fmt::format("copies {} bytes, which is more than all its shared memory", bytes));
      auto targets = to.addresses(warp);
      auto sources = from.addresses(warp);
      for (u32 done = 0; done < bytes;
           done += piece, targets[lane] += piece, sources[lane] += piece) {
        Transfer read(warp, {Space::global, AccessKind::load, piece}, sources, bit(lane),
                      warp.pc());
        Transfer write(warp, {Space::shared, AccessKind::store, piece}, targets, bit(lane),
                       warp.pc());
        for (const std::size_t half : {0, 1}) write.put(lane, read.get<u64>(lane, half), half);
        read.announce();
        write.announce();
        announce_issue(warp, targets, piece, bit(lane), warp.pc());
      }
      warp.launch().notify(&Observer::fenced, warp, bit(lane), FenceScope::block);
      const auto addresses = barrier.addresses(warp);
      warp.launch().notify(&Observer::copies_tied, warp, bit(lane),
                           static_cast<u32>(addresses[lane]));
      Transfer transfer(warp,
                        {Space::shared, AccessKind::atomic, sizeof(Mbarrier), Strength::device},
                        addresses, bit(lane), warp.pc());
      auto state = transfer.get<Mbarrier>(lane);
      state.arrive(0, -static_cast<s32>(bytes));
      transfer.put(lane, state);
      transfer.announce();
    }
  };
}

}  // namespace

void add_async_ops(OpcodeTable& table) {
  table.add("cp.async", decode_copy);
  table.add("cp.async.bulk.prefetch.L2.global", [](Reader& reader) -> Action {
    reader.next();
    reader.next();
    return [](Warp& /*warp*/) {};
  });
  table.add("cp.async.bulk.global.mbarrier::complete_tx::bytes", decode_bulk_copy);
  table.add("cp.async.commit_group", [](Reader&) -> Action { return commit; });
  table.add("cp.async.wait_group", [](Reader& reader) -> Action {
    return [spared = reader.next().value](Warp& warp) { land_copies(warp, spared); };
  });
  table.add("cp.async.wait_all", [](Reader&) -> Action {
    return [](Warp& warp) { land_copies(warp, uncommitted_too); };
  });
  table.add("cp.async.mbarrier.arrive.b64", decode_copy_arrival);

  mbarrier(table, "init", AccessKind::store, [](Mbarrier& barrier, u64 count) {
    barrier = {0, static_cast<u16>(count), static_cast<u16>(count), 0};
    return count;
  });
  mbarrier(table, "inval", AccessKind::store, [](Mbarrier&, u64) { return u64{0}; });
  mbarrier(table, "arrive", AccessKind::atomic, [](Mbarrier& barrier, u64 count) {
    const u64 phase = barrier.phase;
    barrier.arrive(count);
    return phase;
  });
  mbarrier(table, "expect_tx", AccessKind::atomic, [](Mbarrier& barrier, u64 bytes) {
    return barrier.arrive(0, static_cast<s32>(bytes)), u64{0};
  });
  mbarrier(table, "arrive.expect_tx", AccessKind::atomic, [](Mbarrier& barrier, u64 bytes) {
    const u64 phase = barrier.phase;
    barrier.arrive(1, static_cast<s32>(bytes));
    return phase;
  });
  mbarrier(table, "arrive_drop", AccessKind::atomic, [](Mbarrier& barrier, u64 count) {
    const u64 phase = barrier.phase;
    barrier.expected -= count;
    barrier.arrive(count);
    return phase;
  });
  // A token and a parity both name a phase by its lowest bit.
  for (const char* form : {"test_wait", "try_wait", "test_wait.parity", "try_wait.parity"}) {
    mbarrier(table, form, AccessKind::load,
             [](Mbarrier& barrier, u64 phase) { return (barrier.phase ^ phase) & 1; });
  }
}

}  // namespace gpulab::emulator
