// setp, set and selp.
#include "emulator/ops/floating.hpp"
#include "emulator/ops/lanewise.hpp"
#include "emulator/ops/small_float.hpp"

namespace gpulab::emulator {
namespace {

using ptx::Type;

// A comparison is the set of relations for which it is true.
enum Relation : u32 { less = 1, equal = 2, greater = 4, unordered = 8 };

u32 take_relations(Reader& reader) {
  if (const auto of_unsigned = reader.take_any({"lo", "ls", "hi", "hs"})) {
    return std::array<u32, 4>{less, less | equal, greater, greater | equal}[*of_unsigned];
  }
  // Listed so that each one's position, from 1, is its set.
  return 1 + reader.take_one({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu", "equ", "leu",
                              "gtu", "neu", "geu"});
}

template <class T>
u32 holds(u32 relations, T a, T b) {
  const u32 relation = a < b ? less : a == b ? equal : a > b ? greater : unordered;
  return (relation & relations) != 0 ? 1 : 0;
}

// Gives 0 or 1 in each lane; for pairs of halves, the upper pair's verdict is bit 1.
using Comparison = std::function<Lanes<u32>(const Warp&)>;

template <class T, class Compare>
Comparison compare_as(Reader& reader, Compare compare) {
  const std::array sources{reader.source(literal_type<T>), reader.source(literal_type<T>)};
  return vectorised([=](const Warp& warp) {
    const auto a = warp.read<T>(sources[0]);
    const auto b = warp.read<T>(sources[1]);
    return make_lanes([&](int i) { return compare(a[i], b[i]); });
  });
}

Comparison take_comparison(Reader& reader, Type type) {
  const u32 relations = take_relations(reader);
  const bool flushes = reader.take("ftz");
  const auto plainly = [=](auto a, auto b) { return holds(relations, a, b); };

  if (is_small_float(type)) {
    const auto value = [=, format = SmallFloat(type)](u16 bits) {
      return format.decode(flushes ? format.flush(bits) : bits);
    };
    return compare_as<u32>(reader, [=, is_pair = bytes_of(type) == 4](u32 a, u32 b) {
      return plainly(value(a), value(b)) |
             (is_pair ? plainly(value(a >> 16), value(b >> 16)) << 1 : 0);
    });
  }
  if (type == Type::f32 && flushes) {
    return compare_as<float>(reader,
                             [=](float a, float b) { return plainly(flushed(a), flushed(b)); });
  }
  if (type == Type::f32) return compare_as<float>(reader, plainly);
  if (type == Type::f64) return compare_as<double>(reader, plainly);
  switch (bytes_of(type)) {
    case 2:
      return is_signed(type) ? compare_as<s16>(reader, plainly) : compare_as<u16>(reader, plainly);
    case 4:
      return is_signed(type) ? compare_as<s32>(reader, plainly) : compare_as<u32>(reader, plainly);
    case 8:
      return is_signed(type) ? compare_as<s64>(reader, plainly) : compare_as<u64>(reader, plainly);
    default: reader.refuse("its type");
  }
}

// The optional last step, which joins a verdict with another predicate.
class Combination {
 public:
  explicit Combination(Reader& reader) {
    const auto kind = reader.take_any({"and", "or", "xor"});
    if (!kind) return;
    truth_table_ = std::array{0b1000U, 0b1110U, 0b0110U}[*kind];
    other_ = reader.source(Type::pred);
  }

  // Of one bit of the verdicts.
  Lanes<u32> operator()(const Warp& warp, const Lanes<u32>& verdicts, int which,
                        u32 invert = 0) const {
    const auto other = warp.read<Predicate>(other_);
    return make_lanes([&](int i) {
      const u32 row = ((verdicts[i] >> which & 1) ^ invert) | (static_cast<u32>(other[i]) & 1) << 1;
      return truth_table_ >> row & 1;
    });
  }

 private:
  u32 truth_table_ = 0b1010;  // Just the verdict.
  Reg other_;
};

Action decode_setp(Reader& reader) {
  const Type type = reader.take_type();
  const auto results = reader.results();
  const Comparison compare = take_comparison(reader, type);
  const Combination combine(reader);
  const bool is_pair = is_small_float(type) && bytes_of(type) == 4;
  reader.op().is_plain = true;

  return vectorised([=](Warp& warp) {
    const auto verdicts = compare(warp);
    const auto first = combine(warp, verdicts, 0);
    if (results.size() > 1)
      warp.write(results[1], is_pair ? combine(warp, verdicts, 1) : combine(warp, verdicts, 0, 1));
    warp.write(results[0], first);
  });
}

Action decode_set(Reader& reader) {
  const Type to = reader.take_type();
  const Type from = reader.take_type();
  const Reg result = reader.result();
  const Comparison compare = take_comparison(reader, from);
  const Combination combine(reader);

  const bool is_pair = is_small_float(from) && bytes_of(from) == 4;
  const u32 truth = is_small_float(to) ? SmallFloat(to).encode(1)
                    : to == Type::f32  ? to_bits(1.0F)
                    : is_pair          ? 0xffff
                                       : ~0U;
  return [=](Warp& warp) {
    const auto verdicts = compare(warp);
    const auto lower = combine(warp, verdicts, 0);
    const auto upper = is_pair ? combine(warp, verdicts, 1) : Lanes<u32>{};
    warp.write(result,
               make_lanes([&](int i) { return lower[i] * truth | upper[i] * truth << 16; }));
  };
}

}  // namespace

void add_comparison_ops(OpcodeTable& table) {
  table.add("setp", decode_setp);
  table.add("set", decode_set);

  const auto select = []<class T>(T a, T b, Predicate which) {
    return which == Predicate::no ? b : a;
  };
  lanewise<Bits>(table, "selp", select);
  lanewise<Integers>(table, "selp", select);
  lanewise<Floats>(table, "selp", select);
}

}  // namespace gpulab::emulator
