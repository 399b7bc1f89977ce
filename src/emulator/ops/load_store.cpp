// ld and st, in every state space.
#include <algorithm>

#include "emulator/ops/ordering.hpp"
#include "emulator/ops/table.hpp"
#include "emulator/ordinary_access.hpp"

namespace gpulab::emulator {
namespace {

// Hints about caching change no result.
void skip_cache_hints(Reader& reader) {
  while (reader.take_any({"ca", "cg", "cs", "lu", "cv", "wb", "wt", "L1::evict_normal",
                          "L1::evict_unchanged", "L1::evict_first", "L1::evict_last",
                          "L1::no_allocate", "L2::64B", "L2::128B", "L2::256B"})) {
  }
}

Intent take_intent(Reader& reader, AccessKind kind, const MemoryOrder& order, ptx::Type type,
                   std::size_t values) {
  const bool is_read_only = reader.take("nc");
  skip_cache_hints(reader);
  const auto vector = reader.take_any({"v2", "v4", "v8"});
  const u32 count = vector ? 2 << *vector : 1;
  const u32 width = count * bytes_of(type);
  reader.require(values == count && width <= Transfer::max_width, "a vector of this size");
  reader.op().is_plain = order.strength == Strength::plain;
  return {reader.take_space(), kind, width, is_read_only ? Strength::read_only : order.strength,
          order.acquires};
}

// Calls `decode` with a value of the C++ type that moves `type`.
template <class Decode>
Action for_type(Reader& reader, ptx::Type type, Decode decode) {
  switch (bytes_of(type)) {
    case 1: return is_signed(type) ? decode(s8{}) : decode(u8{});
    case 2: return is_signed(type) ? decode(s16{}) : decode(u16{});
    case 4: return is_signed(type) ? decode(s32{}) : decode(u32{});
    case 8: return decode(u64{});
    default: reader.refuse("its type");
  }
}

template <class Move>
[[gnu::noinline]] void access_with_care(Warp& warp, const Intent& intent, const Place& place,
                                        Move move) {
  const auto addresses = place.addresses(warp);
  Transfer transfer(warp, intent, addresses);
  move(transfer);
  transfer.announce();
}

// Calls `move` with what can get and put the lanes' bytes.
template <class Move>
void access(Warp& warp, const Intent& intent, const Place& place, Move move) {
  OrdinaryAccess ordinary(warp, intent, place);
  if (!ordinary.found()) return access_with_care(warp, intent, place, move);
  move(ordinary);
  ordinary.announce();
}

Action decode_load(Reader& reader) {
  const MemoryOrder order(reader);
  const ptx::Type type = reader.take_type();
  const auto results = reader.results();
  const Intent intent = take_intent(reader, AccessKind::load, order, type, results.size());
  const Place place = reader.place();

  return for_type(reader, type, [&]<class T>(T) -> Action {
    return vectorised([=](Warp& warp) {
      access(warp, intent, place, [&](const auto& memory) {
        for (std::size_t k = 0; k < results.size(); ++k) {
          warp.write(results[k], memory.template get_all<T>(k));
        }
      });
    });
  });
}

Action decode_store(Reader& reader) {
  const MemoryOrder order(reader);
  const ptx::Type type = reader.take_type();
  const Place place = reader.place();
  const auto sources = reader.sources(type);
  const Intent intent = take_intent(reader, AccessKind::store, order, type, sources.size());

  return for_type(reader, type, [&]<class T>(T) -> Action {
    return vectorised([=](Warp& warp) {
      order.release(warp);
      access(warp, intent, place, [&](auto& memory) {
        for (std::size_t k = 0; k < sources.size(); ++k) {
          memory.put_all(warp.read<T>(sources[k]), k);
        }
      });
    });
  });
}

}  // namespace

void add_load_store_ops(OpcodeTable& table) {
  table.add("ld", decode_load);
  table.add("ldu", decode_load);
  table.add("st", decode_store);
  table.add("prefetch", [](Reader& reader) -> Action {
    reader.take_space();
    reader.take_one({"L1", "L2"});
    reader.place();
    return [](Warp& /*warp*/) {};
  });
}

}  // namespace gpulab::emulator
