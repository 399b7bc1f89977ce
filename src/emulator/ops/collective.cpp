// Instructions in which the lanes of a warp exchange values.
#include <algorithm>

#include "emulator/ops/lanewise.hpp"

namespace gpulab::emulator {
namespace {

using ptx::Type;

// The mask is always the last operand.
template <class T>
Action meet(Reader& reader, Reg offer, decltype(Collective::finish) finish) {
  const Reg members = reader.source(Type::b32);
  const std::string& text = reader.instruction().text;
  const std::string kind = text.substr(text.find(reader.instruction().opcode + "."));
  return [=,
          collective = Collective{kind.substr(0, kind.find(' ')), std::move(finish)}](Warp& warp) {
    const auto values = warp.read<T>(offer);
    warp.rendezvous().meet(warp, collective, make_lanes([&](int i) { return to_bits(values[i]); }),
                           warp.read<LaneMask>(members));
  };
}

enum class Shuffle { up, down, butterfly, index };

// The lane to read, and whether it lies within the reader's segment of the warp.
std::pair<int, bool> source_lane(Shuffle mode, int lane, u32 operand, u32 limits) {
  const auto b = static_cast<int>(operand & 31);
  const auto segment = static_cast<int>(limits >> 8 & 31);
  const int start = lane & segment;
  const int bound = start | (static_cast<int>(limits & 31) & ~segment);
  const int source = mode == Shuffle::up          ? lane - b
                     : mode == Shuffle::down      ? lane + b
                     : mode == Shuffle::butterfly ? lane ^ b
                                                  : start | (b & ~segment);
  const bool is_valid = mode == Shuffle::up ? source >= bound : source <= bound;
  return {is_valid ? source : lane, is_valid};
}

Action decode_shuffle(Reader& reader) {
  const auto mode = static_cast<Shuffle>(reader.take_one({"up", "down", "bfly", "idx"}));
  const auto results = reader.results();
  const std::array sources{reader.source(Type::b32), reader.source(Type::b32),
                           reader.source(Type::b32)};

  return meet<u32>(reader, sources[0], [=](Warp& warp, LaneMask lanes, const Offers& offers) {
    const auto operands = warp.read<u32>(sources[1]);
    const auto limits = warp.read<u32>(sources[2]);
    Lanes<u32> values{};
    Lanes<u32> valid{};
    Lanes<int> read{};
    LaneMask without_source = 0;
    for (const int lane : each(lanes)) {
      const auto [source, is_valid] = source_lane(mode, lane, operands[lane], limits[lane]);
      read[lane] = source;
      if (!has(offers.present & (offers.members[lane] | bit(lane)), source))
        without_source |= bit(lane);
      values[lane] = has(offers.present, source) ? static_cast<u32>(offers.values[source]) : 0;
      valid[lane] = is_valid ? 1 : 0;
    }
    warp.launch().notify(&Observer::shuffled,
                         Shuffled{warp, offers.pc, results[0], lanes, read, without_source});
    warp.registers().write(results[0], values, lanes);
    if (results.size() > 1) warp.registers().write(results[1], valid, lanes);
  });
}

// A row whose result, for each lane, depends on the offers of its own members.
using Combine = u32 (*)(const Lanes<u64>& values, LaneMask members, int lane);

template <class T>
void collective(OpcodeTable& table, std::string_view form, Combine combine) {
  table.add(form, [=](Reader& reader) {
    const auto results = reader.results();
    return meet<T>(
        reader, reader.source(literal_type<T>),
        [=](Warp& warp, LaneMask lanes, const Offers& offers) {
          Lanes<u32> values{};
          for (const int lane : each(lanes))
            values[lane] = combine(offers.values, offers.members[lane] & offers.present, lane);
          warp.registers().write(results[0], values, lanes);
          if (results.size() == 1) return;
          warp.registers().write(results[1],
                                 make_lanes([&](int i) -> u32 { return values[i] != 0; }), lanes);
        });
  });
}

Action decode_election(Reader& reader) {
  const auto results = reader.results();
  reader.require(results.size() == 2, "this form of it");
  return meet<u32>(reader, reader.names().constant(0),
                   [=](Warp& warp, LaneMask lanes, const Offers& offers) {
                     const int leader = first_lane(offers.present);
                     warp.registers().write(results[0], broadcast<u32>(leader), lanes);
                     warp.registers().write(
                         results[1], make_lanes([&](int i) -> u32 { return i == leader; }), lanes);
                   });
}

LaneMask holding(const Lanes<u64>& values, LaneMask members, u64 value) {
  return members & lanes_where([&](int i) { return values[i] == value; });
}

u32 match_any(const Lanes<u64>& values, LaneMask members, int lane) {
  return holding(values, members, values[lane]);
}

u32 match_all(const Lanes<u64>& values, LaneMask members, int lane) {
  return match_any(values, members, lane) == members ? members : 0;
}

template <class TypeList, class Function>
void reduction(OpcodeTable& table, std::string_view form, Function /*combine*/) {
  TypeList::for_each(form, [&]<class Member>(Member, const std::string& typed_form) {
    collective<u32>(table, typed_form,
                    [](const Lanes<u64>& values, LaneMask members, int lane) -> u32 {
                      using T = Member::type;
                      T total = from_bits<T>(values[lane]);
                      for (const int other : each(members & ~bit(lane)))
                        total = Function{}(total, from_bits<T>(values[other]));
                      return total;
                    });
  });
}

}  // namespace

void add_collective_ops(OpcodeTable& table) {
  table.add("elect.sync", decode_election);
  table.add("shfl.sync.b32", decode_shuffle);

  table.add("activemask.b32", [](Reader& reader) -> Action {
    return [result = reader.result()](Warp& warp) { warp.write(result, broadcast(warp.active())); };
  });

  table.add("bar.warp.sync", [](Reader& reader) {
    return meet<u32>(reader, sink, [](Warp& warp, LaneMask lanes, const Offers& offers) {
      while (lanes != 0) {
        const int first = first_lane(lanes);
        const LaneMask group = (offers.members[first] & offers.present) | bit(first);
        warp.launch().notify(&Observer::warp_synchronised, warp, group);
        lanes &= ~group;
      }
    });
  });

  using Values = const Lanes<u64>&;
  using Word = Types<U32, S32>;
  // clang-format off
  collective<Predicate>(table, "vote.sync.ballot.b32", [](Values v, LaneMask m, int) { return holding(v, m, 1); });
  collective<Predicate>(table, "vote.sync.any.pred", [](Values v, LaneMask m, int) -> u32 { return holding(v, m, 1) != 0; });
  collective<Predicate>(table, "vote.sync.all.pred", [](Values v, LaneMask m, int) -> u32 { return holding(v, m, 0) == 0; });
  collective<Predicate>(table, "vote.sync.uni.pred", [](Values v, LaneMask m, int i) -> u32 { return match_all(v, m, i) != 0; });
  collective<u32>(table, "match.any.sync.b32", match_any);
  collective<u64>(table, "match.any.sync.b64", match_any);
  collective<u32>(table, "match.all.sync.b32", match_all);
  collective<u64>(table, "match.all.sync.b64", match_all);

  reduction<Word>(table, "redux.sync.add", []<class T>(T a, T b) -> T { return to_bits(a) + to_bits(b); });
  reduction<Word>(table, "redux.sync.min", []<class T>(T a, T b) { return std::min(a, b); });
  reduction<Word>(table, "redux.sync.max", []<class T>(T a, T b) { return std::max(a, b); });
  reduction<Types<B32>>(table, "redux.sync.and", std::bit_and{});
  reduction<Types<B32>>(table, "redux.sync.or", std::bit_or{});
  reduction<Types<B32>>(table, "redux.sync.xor", std::bit_xor{});
  // clang-format on
}

}  // namespace gpulab::emulator
