// atom and red. The lanes take their turns in order.
#include <algorithm>

#include "emulator/ops/floating.hpp"
#include "emulator/ops/lanewise.hpp"
#include "emulator/ops/ordering.hpp"
#include "emulator/ops/small_float.hpp"

namespace gpulab::emulator {
namespace {

// The new value, from the old one and the instruction's operands.
template <class T>
using Update = T (*)(T old, T b, T c);

template <class T>
Action decode_atomic(Reader& reader, Update<T> update, Update<T> update_in_shared = nullptr) {
  const MemoryOrder order(reader, true);
  const Intent intent{reader.take_space(), AccessKind::atomic, sizeof(T), order.strength,
                      order.acquires};
  if (intent.space == ptx::Space::shared && update_in_shared != nullptr) update = update_in_shared;
  const Reg result = reader.instruction().opcode == "atom" ? reader.result() : sink;
  const Place place = reader.place();
  const Reg first = reader.source(literal_type<T>);
  const Reg second = reader.operands_left() > 0 ? reader.source(literal_type<T>) : first;

  return [=](Warp& warp) {
    order.release(warp);
    const auto addresses = place.addresses(warp);
    const auto b = warp.read<T>(first);
    const auto c = warp.read<T>(second);
    Transfer transfer(warp, intent, addresses);
    auto* const deferred = warp.launch().deferred_atomics;
    if (const auto* const bytes = deferred != nullptr ? transfer.global_bytes() : nullptr) {
      deferred->push_back([=, places = *bytes, lanes = warp.active()] {
        for (const int lane : each(lanes)) {
          T value;
          std::memcpy(&value, places[lane], sizeof value);
          value = update(value, b[lane], b[lane]);
          std::memcpy(places[lane], &value, sizeof value);
        }
      });
      return transfer.announce();
    }
    Lanes<T> old{};
    for (const int lane : each(warp.active())) {
      old[lane] = transfer.get<T>(lane);
      transfer.put(lane, update(old[lane], b[lane], c[lane]));
    }
    warp.write(result, old);
    transfer.announce();
  };
}

template <class TypeList, class Function>
void atomic(OpcodeTable& table, const std::string& operation, Function /*update*/) {
  for (const char* opcode : {"atom.", "red."}) {
    TypeList::for_each(opcode + operation, [&]<class Member>(Member, const std::string& form) {
      table.add(form, [](Reader& reader) {
        return decode_atomic<typename Member::type>(reader, Function{});
      });
    });
  }
}

// The adder in L2 flushes subnormal numbers; shared memory is updated by ordinary additions.
Action decode_float_add(Reader& reader) {
  return decode_atomic<float>(
      reader,
      [](float old, float b, float) { return flushed(canonical(flushed(old) + flushed(b))); },
      [](float old, float b, float) { return canonical(old + b); });
}

template <ptx::Type Format, class T>
T add_halves(T old, T b) {
  const SmallFloat format(Format);
  const auto sum = [&](int shift) {
    return u32{format.encode(format.decode(old >> shift) + format.decode(b >> shift))} << shift;
  };
  return sizeof(T) == 4 ? sum(16) | sum(0) : sum(0);
}

}  // namespace

void add_atomic_ops(OpcodeTable& table) {
  using ptx::Type;
  using BitWords = Types<B32, B64>;
  using Halves = Types<Typed<Type::f16, u16>, Typed<Type::f16x2, u32>>;
  using BrainHalves = Types<Typed<Type::bf16, u16>, Typed<Type::bf16x2, u32>>;

  // clang-format off
  atomic<BitWords>(table, "and", []<class T>(T old, T b, T) -> T { return old & b; });
  atomic<BitWords>(table, "or", []<class T>(T old, T b, T) -> T { return old | b; });
  atomic<BitWords>(table, "xor", []<class T>(T old, T b, T) -> T { return old ^ b; });
  atomic<BitWords>(table, "exch", []<class T>(T, T b, T) -> T { return b; });
  atomic<Bits>(table, "cas", []<class T>(T old, T b, T c) -> T { return old == b ? c : old; });
  atomic<Words>(table, "min", []<class T>(T old, T b, T) -> T { return std::min(old, b); });
  atomic<Words>(table, "max", []<class T>(T old, T b, T) -> T { return std::max(old, b); });
  atomic<Types<U32>>(table, "inc", []<class T>(T old, T b, T) -> T { return old >= b ? 0 : old + 1; });
  atomic<Types<U32>>(table, "dec", []<class T>(T old, T b, T) -> T { return old == 0 || old > b ? b : old - 1; });

  atomic<Words>(table, "add", []<class T>(T old, T b, T) -> T { return to_bits(old) + to_bits(b); });
  atomic<Types<F64>>(table, "add", []<class T>(T old, T b, T) -> T { return old + b; });
  atomic<Halves>(table, "add.noftz", []<class T>(T old, T b, T) -> T { return add_halves<Type::f16>(old, b); });
  atomic<BrainHalves>(table, "add.noftz", []<class T>(T old, T b, T) -> T { return add_halves<Type::bf16>(old, b); });
  // clang-format on
  table.add("atom.add.f32", decode_float_add);
  table.add("red.add.f32", decode_float_add);
}

}  // namespace gpulab::emulator
