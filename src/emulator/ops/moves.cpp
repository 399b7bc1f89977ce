// mov, and the conversions between generic addresses and those of one state space.
#include <utility>

#include "emulator/ops/lanewise.hpp"

namespace gpulab::emulator {
namespace {

using Kind = ptx::Operand::Kind;
using ptx::Space;

Action decode_pack(Reader& reader, ptx::Type type) {
  const Reg result = reader.result();
  const auto parts = reader.sources(ptx::Type::b32);
  const std::size_t width = 8 * bytes_of(type) / parts.size();
  reader.require(parts.size() > 1 && width >= 8 && width <= 32, "parts of this size");
  return [=](Warp& warp) {
    Lanes<u64> whole{};
    for (std::size_t k = 0; k < parts.size(); ++k) {
      const auto part = warp.read<u64>(parts[k]);
      for (int i = 0; i < warp_size; ++i) whole[i] |= (part[i] & ~(~u64{0} << width)) << k * width;
    }
    warp.write(result, whole);
  };
}

Action decode_unpack(Reader& reader, ptx::Type type) {
  const auto parts = reader.results();
  const Reg source = reader.source(type);
  const std::size_t width = 8 * bytes_of(type) / parts.size();
  return [=](Warp& warp) {
    const auto whole = warp.read<u64>(source);
    for (std::size_t k = 0; k < parts.size(); ++k) {
      warp.write(parts[k], make_lanes([&](int i) -> u32 { return whole[i] >> k * width; }));
    }
  };
}

// Also takes "variable+8".
Action decode_copy(Reader& reader, ptx::Type type) {
  const Reg result = reader.result();
  ptx::Operand operand = reader.next();
  if (operand.name == "%clock" || operand.name == "%clock64" || operand.name == "%globaltimer") {
    // Time only has to pass; the emulator does not model it. It passes quickly for a loop that
    // waits.
    return [=](Warp& warp) {
      Launch& launch = warp.launch();
      launch.require_blocks_in_turn();
      warp.write(result, broadcast(launch.effort + 1000 * ++launch.clock_reads));
    };
  }
  reader.op().is_plain = true;
  const u64 offset = operand.kind == Kind::name ? std::exchange(operand.value, 0) : 0;
  const Reg source = reader.source(operand, type);
  if (offset == 0 && !result.is_wide) {
    return vectorised([=](Warp& warp) { warp.write(result, warp.read<u32>(source)); });
  }
  return vectorised([=](Warp& warp) {
    const auto values = warp.read<u64>(source);
    warp.write(result, make_lanes([&](int i) { return values[i] + offset; }));
  });
}

Action decode_mov(Reader& reader) {
  const ptx::Type type = reader.take_type();
  const auto& operands = reader.instruction().operands;
  reader.require(operands.size() == 2 && bytes_of(type) <= 8, "this form of it");
  if (operands[0].kind == Kind::vector) return decode_unpack(reader, type);
  return operands[1].kind == Kind::vector ? decode_pack(reader, type) : decode_copy(reader, type);
}

Action decode_cvta(Reader& reader) {
  const bool from_generic = reader.take("to");
  const Space space = reader.take_space();
  if (space != Space::shared && space != Space::local) return decode_copy(reader, ptx::Type::u64);

  const Address window =
      from_generic ? 0 : window_middle(space == Space::shared ? shared_window : local_window);
  return map_lanes<u32>(reader, [=](u32 offset) { return window + offset; });
}

Action decode_isspacep(Reader& reader) {
  const Space space = reader.take_space();
  reader.require(space == Space::global || space == Space::shared || space == Space::local,
                 "that state space");
  return map_lanes<u64>(reader, [=](Address address) -> u32 { return space_at(address) == space; });
}

}  // namespace

void add_move_ops(OpcodeTable& table) {
  table.add("mov", decode_mov);
  table.add("cvta.u64", decode_cvta);
  table.add("isspacep", decode_isspacep);
}

}  // namespace gpulab::emulator
