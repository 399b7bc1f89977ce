#include "emulator/ops/fragment.hpp"

#include <cmath>
#include "emulator/ops/small_float.hpp"

namespace gpulab::emulator {

namespace {

const std::vector<float>& all_halves() {
  static const std::vector<float> values = [] {
    std::vector<float> table(1 << 16);
    for (u32 bits = 0; bits < table.size(); ++bits)
      table[bits] = static_cast<float>(SmallFloat(ptx::Type::f16).decode(bits));
    return table;
  }();
  return values;
}

}  // namespace

double value_of(Element element, u64 bits) {
  switch (element) {
    case Element::f16: return all_halves()[bits];
    case Element::bf16: return from_bits<float>(bits << 16);
    case Element::tf32: return from_bits<float>(bits >> 13 << 13);
    case Element::f32: return from_bits<float>(bits);
    case Element::f64: return from_bits<double>(bits);
    case Element::e5m2: return value_of(Element::f16, bits << 8);
    case Element::e4m3:
      return (bits & 0x7f) == 0x7f
                 ? NAN
                 : 256 * value_of(Element::f16, (bits & 0x80) << 8 | (bits & 0x7f) << 7);
    case Element::int8: return from_bits<s8>(bits);
    case Element::int4: return from_bits<s8>(bits << 4) >> 4;
    case Element::int32: return from_bits<s32>(bits);
    default: return static_cast<double>(bits);
  }
}

u64 bits_for(Element element, double value) {
  switch (element) {
    case Element::f16: return SmallFloat(ptx::Type::f16).encode(value);
    case Element::f32: return to_bits(static_cast<float>(value));
    case Element::int32: return static_cast<u32>(static_cast<s64>(value));
    default: return to_bits(value);
  }
}

Fragment::Fragment(Reader& reader, Role role, Element element, std::vector<Reg> registers, Dim3 mnk)
    : type(element),
      regs(std::move(registers)),
      rows(static_cast<int>(role == Role::b ? mnk.y : mnk.x)),
      columns(static_cast<int>(role == Role::accumulator ? mnk.y : mnk.z)),
      run(role == Role::accumulator ? 2 : std::max(1, 32 / bits_of(element))) {
  const Index needed =
      ceil_div(Index{elements_per_lane()} * bits_of(type), std::max(32, bits_of(type)));
  reader.require(columns % (4 * run) == 0 && std::ssize(regs) >= needed, "fragments of this shape");
  for (int k = 0; k < elements_per_lane(); ++k)
    positions.push_back(
        make_lanes([&](int lane) { return row(lane, k) * columns + column(lane, k); }));
}

Matrix Fragment::get(const Warp& warp) const {
  const int bits = bits_of(type);
  const int per_register = std::max(1, 32 / bits);
  Matrix matrix(static_cast<std::size_t>(rows) * columns);
  for (int k = 0; k < elements_per_lane(); ++k) {
    const auto words = warp.read<u64>(regs[k / per_register]);
    const int shift = k % per_register * bits;
    for (int lane = 0; lane < warp_size; ++lane)
      matrix[position(lane, k)] = words[lane] >> shift & ~u64{0} >> (64 - bits);
  }
  return matrix;
}

// wmma gives a fragment of f16 more registers than it needs, and those repeat the others.
void Fragment::set(Warp& warp, const Matrix& matrix) const {
  const int bits = bits_of(type);
  const int per_register = std::max(1, 32 / bits);
  for (int r = 0; r < std::ssize(regs); ++r) {
    Lanes<u64> words{};
    for (int part = 0; part < per_register; ++part) {
      const int k = (r * per_register + part) % elements_per_lane();
      for (int lane = 0; lane < warp_size; ++lane)
        words[lane] |= matrix[position(lane, k)] << part * bits;
    }
    warp.write(regs[r], words);
  }
}

void require_whole_warp(const Warp& warp) {
  if (warp.active() == all_lanes) return;
  warp.halt(FindingKind::warp_mask, fmt::format("makes this call without lane {} of its warp. All "
                                                "32 lanes must make a matrix call together",
                                                first_lane(~warp.active())));
}

}  // namespace gpulab::emulator
