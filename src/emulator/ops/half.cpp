// Arithmetic on f16 and bf16, alone or in pairs. A double holds each result before its one
// rounding.
#include "emulator/ops/floating.hpp"
#include "emulator/ops/small_float.hpp"
#include "emulator/ops/table.hpp"

namespace gpulab::emulator {
namespace {

using Operation = double (*)(double, double, double);

Action decode_half(Reader& reader, ptx::Type type, std::size_t arity, Operation operation) {
  reader.op().is_plain = true;
  reader.take("rn");
  const bool flushes = reader.take("ftz");
  const bool saturates = reader.take("sat");
  const bool rectifies = reader.take("relu");
  const Reg result = reader.result();
  std::array<Reg, 3> sources{};
  for (std::size_t i = 0; i < arity; ++i) sources[i] = reader.source(type);

  const SmallFloat format(type);
  const auto of_halves = [=](Warp& warp, int shift) {
    std::array<Lanes<double>, 3> in{};
    for (std::size_t k = 0; k < arity; ++k)
      in[k] = format.decode(warp.read<u32>(sources[k]), shift, flushes);
    const auto of_lane = [&](int i) {
      double value = operation(in[0][i], in[1][i], in[2][i]);
      if (saturates) value = clamped_to_unit(value);
      return rectifies && value <= 0 ? 0 : value;
    };
    return format.encode_to_nearest(make_lanes(of_lane), flushes);
  };

  return [=, is_pair = bytes_of(type) == 4](Warp& warp) {
    const Lanes<u32> lower = of_halves(warp, 0),
                     upper = is_pair ? of_halves(warp, 16) : Lanes<u32>{};
    warp.write(result, make_lanes([&](int i) { return upper[i] << 16 | lower[i]; }));
  };
}

void halves(OpcodeTable& table, const std::string& form, std::size_t arity, Operation operation) {
  using ptx::Type;
  for (const ptx::Type type : {Type::f16, Type::f16x2, Type::bf16, Type::bf16x2}) {
    table.add(form + "." + std::string(name_of(type)),
              [=](Reader& reader) { return decode_half(reader, type, arity, operation); });
  }
}

}  // namespace

void add_half_ops(OpcodeTable& table) {
  halves(table, "add", 2, [](double a, double b, double) { return a + b; });
  halves(table, "sub", 2, [](double a, double b, double) { return a - b; });
  halves(table, "mul", 2, [](double a, double b, double) { return a * b; });
  halves(table, "fma", 3, [](double a, double b, double c) { return std::fma(a, b, c); });
  halves(table, "min", 2, [](double a, double b, double) { return least(a, b); });
  halves(table, "max", 2, [](double a, double b, double) { return greatest(a, b); });
  halves(table, "neg", 1, [](double a, double, double) { return -a; });
  halves(table, "abs", 1, [](double a, double, double) { return std::abs(a); });
  halves(table, "ex2.approx", 1, [](double a, double, double) { return std::exp2(a); });
  halves(table, "tanh.approx", 1, [](double a, double, double) { return std::tanh(a); });
}

}  // namespace gpulab::emulator
